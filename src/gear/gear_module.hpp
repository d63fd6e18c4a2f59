#pragma once

#include "gear/equipment.hpp"

namespace tickwell::detail {

/// What entities wear and hold, and what waits for the next recalculation.
struct GearModule final : Module {
    explicit GearModule(StoreCore& store)
        : core(store),
          stats(core.module<StatsModule>()),
          equipment(stats, AssetData::of(stats.assets).catalogue<ItemCatalogue>()) {}

    void queue_clear(Slot slot, StatId stat) {
        if (!queued_clears.find(slot, [&](StatId queued) { return queued == stat; }))
            queued_clears.insert(slot, [&](StatId queued) { return queued > stat; }) = stat;
    }
    void release(Slot slot) override {
        equipment.release(slot);
        queued_clears.clear(slot);
        stale.reset(slot);
    }

    StoreCore& core;
    StatsModule& stats;
    Equipment equipment;
    /// The stats that a recalculation starts by setting to their min, in index order.
    SlotLists<StatId> queued_clears;
    /// Entities that are flagged for recalculation.
    Bitset stale;
    /// It needs the effects too, so their module supplies it.
    std::function<void(Slot)> recalculate;
};

}  // namespace tickwell::detail
