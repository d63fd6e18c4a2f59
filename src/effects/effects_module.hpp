#pragma once

#include "effects/chains.hpp"
#include "effects/effect_save.hpp"
#include "effects/recalculation.hpp"

namespace tickwell::detail {

/// Effects, gear and interactions, wired to each other and to the hooks of the stats engine.
struct EffectsModule final : Module {
    explicit EffectsModule(StoreCore& store)
        : core(store),
          stats(core.module<StatsModule>()),
          catalogue(AssetData::of(stats.assets).catalogue<EffectCatalogue>()),
          effects(stats, catalogue, stale),
          equipment(stats, catalogue),
          recalculation(stats, catalogue, effects, equipment, stale, core.store.resource<Setup>()),
          chains(stats, catalogue, effects) {
        stats.vitals.on_death = [this](Slot slot) {
            archive.release(slot);
            effects.clear(slot);
            stale.set(slot);
        };
        stats.vitals.on_respawn = [this](Slot slot) {
            archive.release(slot);
            effects.clear(slot);
            recalculation.recalculate(slot);
        };
        stats.report.on_chain = [this](const NotedTrigger& trigger) { chains.enqueue(trigger); };
    }

    void run_chains(Duration /*dt*/) { chains.run_queued(); }
    void run_effects(Duration dt) { effects.run(dt); }
    void recalculate(Duration /*dt*/) { recalculation.run(); }
    void release(Slot slot) override {
        effects.release(slot);
        equipment.release(slot);
        recalculation.release(slot);
        chains.release(slot);
        archive.release(slot);
    }
    void add_sections(std::vector<SectionEntry>& sections) override {
        sections.push_back({"effects", &archive, SectionEntry::Presence::Always});
    }

    StoreCore& core;
    StatsModule& stats;
    const EffectCatalogue& catalogue;
    /// Entities that are flagged for recalculation.
    Bitset stale;
    ActiveEffects effects;
    Equipment equipment;
    Recalculation recalculation;
    Chains chains;
    EffectArchive archive{*this};
};

}  // namespace tickwell::detail
