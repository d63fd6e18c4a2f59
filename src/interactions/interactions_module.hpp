#pragma once

#include "effects/effects_module.hpp"
#include "interactions/chains.hpp"

namespace tickwell::detail {

/// Chains of interactions, wired to the stats' triggers.
struct InteractionsModule final : Module, private Section {
    explicit InteractionsModule(StoreCore& store)
        : core(store),
          stats(core.module<StatsModule>()),
          catalogue(AssetData::of(stats.assets).catalogue<InteractionCatalogue>()),
          chains(stats, catalogue, core.module<EffectsModule>().effects) {
        stats.report.on_chain = [this](const NotedTrigger& trigger) { chains.enqueue(trigger); };
    }

    void run_chains(Duration /*dt*/) { chains.run_queued(); }
    void release(Slot slot) override { chains.release(slot); }
    /// Format 1 has the queued chains at the end of the effects' section.
    void add_sections(std::vector<SectionEntry>& sections) override {
        sections.push_back({"effects", this, SectionEntry::Presence::Always});
    }

    StoreCore& core;
    StatsModule& stats;
    const InteractionCatalogue& catalogue;
    Chains chains;

private:
    void save(Saving& out) const override { save_triggers(out, stats, chains.queued()); }
    void check(Loading& in) const override { check_triggers(in); }
    void restore(Loading& in, Restoring& /*restoring*/) override {
        for (const NotedTrigger& trigger : load_triggers(in, stats)) chains.enqueue(trigger);
    }
};

}  // namespace tickwell::detail
