#include "world/snapshot.hpp"

#include <fmt/format.h>

#include "pack/limits.hpp"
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

void read_modules(StoreCore& core, const Container& container, LoadPass& pass) {
    for (const ModuleCell* cell : core.modules) {
        if (cell->section.empty()) continue;
        Loading in{container.section(cell->section), pass};
        cell->state->load(in);
        in.finish();
    }
}

std::uint64_t packs_of(const StoreCore& core) { return core.store.resource<Setup>().data().library->fingerprint(); }

}  // namespace

ContainerWriter write_sections(StoreCore& core, std::optional<Slot> only) {
    core.require_between_ticks("save");
    const auto locked = core.lock(StoreCore::Lock::Everything);
    const std::vector<Slot> slots = only ? std::vector{*only} : occupied_slots(core.entities);
    ContainerWriter container{!only};
    const auto section = [&](std::string_view name, const auto& write) {
        container.section(name, [&](ByteWriter& bytes) {
            Saving out{bytes, slots, !only};
            write(out);
        });
    };
    section("entities", [&](Saving& out) {
        if (only) return out(core.entities.uuid(*only));
        const WorldOptions& options = core.store.resource<Setup>().options;
        out(SavedOptions{static_cast<std::uint32_t>(options.tick_rate), options.config, options.stacking,
                         core.module<StatsModule>().catalogue.ids.all()});
        write_entities(out, core.entities);
    });
    for (const ModuleCell* cell : core.modules)
        if (!cell->section.empty()) section(cell->section, [&](Saving& out) { cell->state->save(out); });
    return container;
}

Bytes finish_save(StoreCore& core, ContainerWriter sections) {
    sections.section("packs", [&](ByteWriter& out) { out.fixed(packs_of(core)); });
    return std::move(sections).finish();
}

Result<CheckedSave> check_save(StoreCore& core, std::string_view bytes, LoadPass pass) try {
    auto container = Container::open(bytes);
    if (!container) return tl::unexpected{container.error()};
    CheckedSave save{std::move(*container)};
    save.packs = ByteReader{save.container.section("packs")}.fixed<std::uint64_t>();
    pass.whole_world = save.container.whole_world;
    Loading in{save.container.section("entities"), pass};
    if (pass.whole_world) {
        in(save.options);
        require_sound(save.options.tick_rate >= 1 && save.options.tick_rate <= 2048 &&
                          save.options.stat_order.size() <= 4 * limits::stats,
                      "its options are out of range");
        save.entities = read_entities(in);
    } else {
        save.entities.activate(save.entities.allocate(in.read<Uuid>()));
    }
    in.finish();
    pass.slots = save.slots = occupied_slots(save.entities);
    if (pass.contents) {
        pass.contents->format = save.container.format;
        for (const Slot slot : save.slots)
            pass.contents->entities.push_back({save.entities.uuid(slot), save.entities.live().test(slot)});
    }
    const auto locked = core.lock(StoreCore::Lock::Everything);
    read_modules(core, save.container, pass);
    return save;
} catch (const Malformed& fault) {
    return damaged_save(fault.what());
}

std::vector<Diagnostic> apply_save(StoreCore& core, const CheckedSave& save, LoadPass pass) {
    pass.whole_world = save.container.whole_world;
    pass.applies = true;
    pass.packs_changed = save.packs != packs_of(core);
    const auto locked = core.lock(StoreCore::Lock::Components);
    core.module<StatsModule>().modifiers.clamp_once_after([&] { read_modules(core, save.container, pass); });
    std::vector<Diagnostic> warnings;
    warnings.reserve(pass.missing.size());
    for (const auto& [what, count] : pass.missing)
        warnings.push_back(
            {Severity::Warning, "kept-data",
             fmt::format("the {} {} is gone; what {} of it is kept until it is back", what.first, quote(what.second),
                         count == 1 ? "1 entity has" : fmt::format("{} entities have", count))});
    return warnings;
}

}  // namespace tickwell::detail
