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
        if (name == "entities" || name == "packs" || name == SavedRules::section_name || name == party_section ||
            name.starts_with(SectionEntry::hint_mark) || std::ranges::any_of(known, has_name))
            continue;
        return failure("newer-save",
                       fmt::format("this save has the section {}, which this Tickwell does not know: use a newer one",
                                   quote(name)));
    }
    return {};
}

std::uint64_t packs_of(const StoreCore& core) { return core.store.resource<Setup>().data().library->fingerprint(); }

/// Writes one save: a world's, or that of some of its entities.
class SaveWriter {
public:
    explicit SaveWriter(StoreCore& core) : core_(core), slots_(occupied_slots(core.entities)), container_(true) {
        core.require_between_ticks("save");
    }
    SaveWriter(StoreCore& core, std::span<const Slot> members)
        : core_(core), members_(members), slots_(members.begin(), members.end()), container_(false) {
        core.require_whole_entities();
        std::ranges::sort(slots_);
        if (slots_.empty() || std::ranges::adjacent_find(slots_) != slots_.end())
            throw UsageError("a party needs a member, and has each only once");
    }

    bool with_host = true;

    ContainerWriter& write_state() {
        const auto locked = core_.lock(StoreCore::Lock::Everything);
        container_.section("entities", [this](ByteWriter& bytes) { write_identities(bytes); });
        if (is_world()) write_rules();
        if (members_.size() > 1) write_party();
        for (const SectionParts& parts : sections_of(core_)) {
            const auto write = [&](ByteWriter& bytes) { write_parts(bytes, parts); };
            if (parts[0].presence == Presence::Always) container_.section(parts[0].name, write);
            if (parts[0].presence == Presence::Optional && container_.section_unless_empty(parts[0].name, write))
                container_.set_format(newest_format);
        }
        return container_;
    }

    Bytes write_all() && {
        write_state();
        container_.section("packs", [&](ByteWriter& out) { out.fixed(packs_of(core_)); });
        const auto locked = core_.lock(StoreCore::Lock::Everything);
        for (const SectionParts& parts : sections_of(core_))
            if (parts[0].presence == Presence::Hint)
                container_.section_unless_empty(parts[0].name, [&](ByteWriter& bytes) { write_parts(bytes, parts); });
        return std::move(container_).finish();
    }

private:
    [[nodiscard]] bool is_world() const { return members_.empty(); }

    void write_party() {
        container_.section(party_section, [&](ByteWriter& bytes) {
            Saving out{bytes, slots_, false};
            std::vector<std::uint32_t> rows;
            for (const Slot member : members_) rows.push_back(out.position(member).value_or(0));
            out(rows);
        });
        container_.set_format(newest_format);
    }
    void write_rules() {
        const WorldOptions& options = core_.store.resource<Setup>().options;
        if (options.edition == 1) return;
        container_.section(SavedRules::section_name, [&](ByteWriter& bytes) {
            Saving{bytes, {}, true}(SavedRules{static_cast<std::uint8_t>(options.edition), options.rolls});
        });
        container_.set_format(newest_format);
    }

    void write_identities(ByteWriter& bytes) const {
        Saving out{bytes, slots_, is_world()};
        if (!is_world()) {
            for (const Slot slot : slots_) out(core_.entities.uuid(slot));
            return;
        }
        const WorldOptions& options = core_.store.resource<Setup>().options;
        out(SavedOptions{static_cast<std::uint32_t>(options.tick_rate), options.config, options.stacking,
                         core_.module<StatsModule>().catalogue.ids.all()});
        write_entities(out, core_.entities);
    }

    void write_parts(ByteWriter& bytes, const SectionParts& parts) const {
        Saving out{bytes, slots_, is_world()};
        out.with_host = with_host;
        for (const SectionEntry& part : parts) part.section->save(out);
    }

    StoreCore& core_;
    std::span<const Slot> members_;
    std::vector<Slot> slots_;
    ContainerWriter container_;
};

std::vector<std::uint32_t> read_members(const Container& container) {
    if (!container.sections.contains(party_section)) return {0};
    Loading in{container.section(party_section), {}, false};
    const auto members = in.read<std::vector<std::uint32_t>>();
    in.finish();
    std::vector<std::uint32_t> rows = members;
    std::ranges::sort(rows);
    const bool has_each_once =
        !rows.empty() && rows.back() == rows.size() - 1 && std::ranges::adjacent_find(rows) == rows.end();
    require_sound(has_each_once && rows.size() <= max_entities, "its party is not its entities");
    return members;
}

void read_identities(CheckedSave& save) {
    Loading in{save.container.section("entities"), {}, save.container.whole_world};
    if (in.whole_world) {
        in(save.options);
        require_sound(save.options.tick_rate >= 1 && save.options.tick_rate <= 2048 &&
                          save.options.stat_order.size() <= 4 * limits::stats,
                      "its options are out of range");
        save.entities = read_entities(in);
    } else {
        save.members = read_members(save.container);
        for (std::size_t count = 0; count < save.members.size(); ++count) {
            const auto uuid = in.read<Uuid>();
            require_sound(!save.entities.find(uuid), "it has an entity twice");
            save.entities.activate(save.entities.allocate(uuid));
        }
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

}  // namespace

std::uint64_t hash_state(StoreCore& core) { return SaveWriter{core}.write_state().hash(); }

SectionHashes hash_sections(StoreCore& core) { return SaveWriter{core}.write_state().section_hashes(); }

Bytes write_world(StoreCore& core) { return SaveWriter{core}.write_all(); }

Bytes write_members(StoreCore& core, std::span<const Slot> members) { return SaveWriter{core, members}.write_all(); }

Bytes write_for_client(StoreCore& core, Slot slot) {
    SaveWriter writer{core, {&slot, 1}};
    writer.with_host = false;
    return std::move(writer).write_all();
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
    Restoring restoring{purpose, save.packs != packs_of(core), !save.container.whole_world};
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
