#pragma once

#include "stats/change_report.hpp"
#include "stats/modifier_table.hpp"
#include "stats/regeneration.hpp"
#include "stats/stat_save.hpp"
#include "stats/vitals.hpp"
#include "time/time_module.hpp"

namespace tickwell::detail {

/// The parts of the stats engine, wired together.
struct StatsModule final : Module {
    explicit StatsModule(StoreCore& store) : StatsModule(store, store.store.resource<Setup>()) {}
    StatsModule(StoreCore& store, const Setup& setup)
        : core(store),
          assets(setup.assets),
          catalogue(setup.data().catalogue<StatCatalogue>()),
          now(core.module<TimeModule>().now),
          assumptions(core.store.resource<AssumptionLog>()),
          facts(catalogue.marks, stirs),
          table(catalogue, core.entities, stirs, setup.options.journal),
          modifiers(core, table, setup),
          vitals(core, catalogue, table, facts, core.module<TimeModule>()),
          conditions(core, table, facts, now, setup.config.out_of_combat_delay),
          regeneration(core, catalogue, table, facts, stirs, conditions, setup.options.parallel_for),
          report(core, table, setup.options.parallel_for) {}

    void regenerate(Duration dt) { regeneration.run(dt, now); }
    void publish(Duration /*dt*/) { report.publish(); }
    [[nodiscard]] std::uint64_t quiet_ticks(Duration dt, std::uint64_t most) const override {
        return report.has_news() ? 0 : regeneration.quiet_ticks(dt, now, most);
    }
    void skip(Duration /*dt*/, std::uint64_t ticks) override { regeneration.skip(ticks); }
    void release(Slot slot) override {
        facts.release(slot);
        table.release(slot);
        modifiers.release(slot);
        regeneration.release(slot);
        archive.release(slot);
    }
    void add_sections(std::vector<SectionEntry>& sections) override {
        sections.push_back({"stats", &archive, SectionEntry::Presence::Always});
    }
    /// Whether a condition holds for one entity, with a note of what that rests on.
    bool ask(const Test& test, Slot slot) {
        for (const Doubt& doubt : test.doubts)
            if (std::ranges::none_of(doubt.answers, [&](Mark answer) { return facts.has(slot, answer); }))
                assumptions.note(doubt.assumed);
        return conditions.holds(test, slot);
    }

    /// Asks for the memory that a write to this row will touch.
    void fetch(Slot slot, StatId stat) const {
        core.entities.fetch(slot);
        facts.fetch(slot);
        table.column(checked(stat)).fetch(slot);
        if (stat == catalogue.life) vitals.fetch(slot);
    }
    /// Throws UsageError for an index that is not a stat of this world.
    [[nodiscard]] StatId checked(StatId stat) const {
        if (!catalogue.defined(stat)) [[unlikely]]
            throw_usage("this world's assets have no stat with that index");
        return stat;
    }

    StoreCore& core;
    /// Keeps the catalogue alive.
    Assets assets;
    const StatCatalogue& catalogue;
    const Duration& now;
    AssumptionLog& assumptions;
    Stirs stirs;
    Facts facts;
    StatTable table;
    ModifierTable modifiers;
    Vitals vitals;
    Conditions conditions;
    Regeneration regeneration;
    ChangeReport report;
    StatArchive archive{*this};
};

/// The module and slot behind a view, once its handle has been checked.
template <class M>
struct Viewed {
    M& module;
    Slot slot;
};

template <class M>
Viewed<const M> to_read(const ModuleCell* cell, Entity entity) {
    const M& module = cell->as<M>();
    return {module, module.core.entities.slot_of(entity)};
}

template <class M>
Viewed<M> to_write(const ModuleCell* cell, Entity entity) {
    M& module = cell->as<M>();
    return {module, module.core.slot_to_write(entity)};
}

}  // namespace tickwell::detail
