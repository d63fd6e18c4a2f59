#include "world/snapshot.hpp"

#include <fmt/format.h>

#include "pack/limits.hpp"
#include "save/host_data.hpp"
#include "stats/stats_module.hpp"

namespace tickwell::detail {
namespace {

void write_entities(Saving& out, const EntityTable& entities) {
    out(entities.seed(), entities.last_serial(), entities.slot_count());
    for (Slot slot = 0; slot < entities.slot_count(); ++slot)
        out(entities.handle(slot).generation, entities.identity(slot).serial, entities.given_uuid(slot));
    out(entities.free_slots());
}

EntityTable read_entities(Loading& in) {
    EntityTable entities{in.read<std::uint64_t>()};
    const auto last_serial = in.read<std::uint64_t>();
    const auto count = in.read<std::uint32_t>();
    require_sound(count <= max_entities && last_serial < std::uint64_t{1} << 62U, "it has too many entities");
    for (Slot slot = 0; slot < count; ++slot) {
        const auto generation = in.read<std::uint32_t>();
        const auto serial = in.read<std::uint64_t>();
        require_sound(
            serial <= last_serial && entities.restore_slot(generation, serial, in.read<std::optional<Uuid>>()),
            "an entity's slot is not sound");
    }
    require_sound(entities.finish_restoring(last_serial, in.read<std::vector<Slot>>()), "its free slots are not free");
    return entities;
}

std::vector<Slot> occupied_slots(const EntityTable& entities) {
    std::vector<Slot> slots;
    slots.reserve(entities.live_count());
    for (Slot slot = 0; slot < entities.slot_count(); ++slot)
        if (entities.identity(slot).serial != 0) slots.push_back(slot);
    return slots;
}

using Presence = SectionEntry::Presence;
using SectionParts = std::vector<SectionEntry>;

/// The modules' sections, in order. Each has the entries that share its name.
std::vector<SectionParts> sections_of(const StoreCore& core) {
    std::vector<SectionEntry> entries;
    for (const ModuleCell* cell : core.modules) cell->state->add_sections(entries);
    std::vector<SectionParts> sections;
    for (const SectionEntry& entry : entries) {
        const auto has_name = [&](const SectionParts& parts) { return parts[0].name == entry.name; };
        const auto shared = std::ranges::find_if(sections, has_name);
        (shared == sections.end() ? sections.emplace_back() : *shared).push_back(entry);
    }
    return sections;
}

/// Calls `read(Section&, Loading&)` for each part of each section that the save has or must have.
template <class Read>
void read_sections(const StoreCore& core, const Container& container, std::span<const Slot> slots, const Read& read) {
    for (const SectionParts& parts : sections_of(core)) {
        if (parts[0].presence != Presence::Always && !container.sections.contains(parts[0].name)) continue;
        Loading in{container.section(parts[0].name), slots, container.whole_world};
        for (const SectionEntry& part : parts) read(*part.section, in);
        in.finish();
    }
}

Result<> require_known_sections(const StoreCore& core, const Container& container) {
    const std::vector<SectionParts> known = sections_of(core);
    for (const auto& [name, bytes] : container.sections) {
        const auto has_name = [&name = name](const SectionParts& parts) { return parts[0].name == name; };
        if (name == "entities" || name == "packs" || name == SavedRules::section_name ||
            name.starts_with(SectionEntry::hint_mark) || std::ranges::any_of(known, has_name))
            continue;
        return failure("newer-save",
                       fmt::format("this save has the section {}, which this Tickwell does not know: use a newer one",
                                   quote(name)));
    }
    return {};
}

/// Writes one save: a world's, or that of the entity in one slot.
class SaveWriter {
public:
    SaveWriter(StoreCore& core, std::optional<Slot> only)
        : core_(core),
          only_(only),
          slots_(only ? std::vector{*only} : occupied_slots(core.entities)),
          container_(!only) {
        core.require_between_ticks("save");
    }

    ContainerWriter& write_state() {
        const auto locked = core_.lock(StoreCore::Lock::Everything);
        container_.section("entities", [this](ByteWriter& bytes) { write_identities(bytes); });
        if (!only_) write_rules();
        for (const SectionParts& parts : sections_of(core_)) {
            const auto write = [&](ByteWriter& bytes) { write_parts(bytes, parts); };
            if (parts[0].presence == Presence::Always) container_.section(parts[0].name, write);
            if (parts[0].presence == Presence::Optional && container_.section_unless_empty(parts[0].name, write))
                container_.set_format(newest_format);
        }
        return container_;
    }

    void write_hints() {
        for (const SectionParts& parts : sections_of(core_))
            if (parts[0].presence == Presence::Hint)
                container_.section_unless_empty(parts[0].name, [&](ByteWriter& bytes) { write_parts(bytes, parts); });
    }

private:
    void write_rules() {
        const WorldOptions& options = core_.store.resource<Setup>().options;
        if (options.edition == 1) return;
        container_.section(SavedRules::section_name, [&](ByteWriter& bytes) {
            Saving{bytes, {}, true}(SavedRules{static_cast<std::uint8_t>(options.edition), options.rolls});
        });
        container_.set_format(newest_format);
    }

    void write_identities(ByteWriter& bytes) const {
        Saving out{bytes, slots_, !only_};
        if (only_) return out(core_.entities.uuid(*only_));
        const WorldOptions& options = core_.store.resource<Setup>().options;
        out(SavedOptions{static_cast<std::uint32_t>(options.tick_rate), options.config, options.stacking,
                         core_.module<StatsModule>().catalogue.ids.all()});
        write_entities(out, core_.entities);
    }

    void write_parts(ByteWriter& bytes, const SectionParts& parts) const {
        Saving out{bytes, slots_, !only_};
        for (const SectionEntry& part : parts) part.section->save(out);
    }

    StoreCore& core_;
    std::optional<Slot> only_;
    std::vector<Slot> slots_;
    ContainerWriter container_;
};

void read_identities(CheckedSave& save) {
    Loading in{save.container.section("entities"), {}, save.container.whole_world};
    if (in.whole_world) {
        in(save.options);
        require_sound(save.options.tick_rate >= 1 && save.options.tick_rate <= 2048 &&
                          save.options.stat_order.size() <= 4 * limits::stats,
                      "its options are out of range");
        save.entities = read_entities(in);
    } else {
        save.entities.activate(save.entities.allocate(in.read<Uuid>()));
    }
    in.finish();
    save.slots = occupied_slots(save.entities);
}

void read_rules(CheckedSave& save) {
    if (!save.container.sections.contains(SavedRules::section_name)) return;
    Loading in{save.container.section(SavedRules::section_name), {}, true};
    in(save.rules);
    in.finish();
    require_sound(save.rules.edition == 2, "its edition is unknown");
}

std::uint64_t packs_of(const StoreCore& core) { return core.store.resource<Setup>().data().library->fingerprint(); }

}  // namespace

std::uint64_t hash_state(StoreCore& core) { return SaveWriter{core, std::nullopt}.write_state().hash(); }

Bytes write_save(StoreCore& core, std::optional<Slot> only) {
    SaveWriter writer{core, only};
    ContainerWriter& container = writer.write_state();
    container.section("packs", [&](ByteWriter& out) { out.fixed(packs_of(core)); });
    writer.write_hints();
    return std::move(container).finish();
}

Result<CheckedSave> check_save(StoreCore& core, std::string_view bytes) try {
    auto container = Container::open(bytes);
    if (!container) return tl::unexpected{container.error()};
    if (const Result<> known = require_known_sections(core, *container); !known) return tl::unexpected{known.error()};
    CheckedSave save{std::move(*container)};
    save.packs = ByteReader{save.container.section("packs")}.fixed<std::uint64_t>();
    read_identities(save);
    read_rules(save);
    read_sections(core, save.container, save.slots, [](const Section& section, Loading& in) { section.check(in); });
    return save;
} catch (const Malformed& fault) {
    return damaged_save(fault.what());
}

Result<CheckedSave> check_save_with_codecs(StoreCore& core, std::string_view bytes) try {
    Result<CheckedSave> save = check_save(core, bytes);
    if (!save) return save;
    const auto locked = core.lock(StoreCore::Lock::Everything);
    Loading in{save->container.section(HostData::section_name), save->slots, save->container.whole_world};
    core.module<HostData>().check_with_codecs(in);
    return save;
} catch (const Malformed& fault) {
    return damaged_save(fault.what());
}

SaveContents describe_save(StoreCore& core, const CheckedSave& save) {
    SaveContents contents{.format = save.container.format, .edition = save.rules.edition};
    for (const Slot slot : save.slots)
        contents.entities.push_back({save.entities.uuid(slot), save.entities.live().test(slot)});
    read_sections(core, save.container, save.slots,
                  [&](const Section& section, Loading& in) { section.describe(in, contents); });
    return contents;
}

std::vector<Diagnostic> restore_save(StoreCore& core, const CheckedSave& save, std::span<const Slot> slots,
                                     Restoring::Purpose purpose) {
    Restoring restoring{purpose, save.packs != packs_of(core)};
    const auto locked = core.lock(StoreCore::Lock::Components);
    core.module<StatsModule>().modifiers.clamp_once_after([&] {
        read_sections(core, save.container, slots,
                      [&](Section& section, Loading& in) { section.restore(in, restoring); });
        for (const SectionParts& parts : sections_of(core))
            for (const SectionEntry& part : parts) part.section->settle(slots, restoring);
    });
    std::vector<Diagnostic> warnings = std::move(restoring.warnings);
    for (const auto& [what, count] : restoring.missing)
        warnings.push_back(
            {Severity::Warning, "kept-data",
             fmt::format("the {} {} is gone; what {} of it is kept until it is back", what.first, quote(what.second),
                         count == 1 ? "1 entity has" : fmt::format("{} entities have", count))});
    return warnings;
}

}  // namespace tickwell::detail
