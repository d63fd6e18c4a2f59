#pragma once

#include "gear/equipment.hpp"

namespace tickwell::detail {

/// What entities wear and hold, and what waits for the next recalculation.
struct GearModule final : Module {
    explicit GearModule(StoreCore& store)
        : core(store),
          stats(core.module<StatsModule>()),
          equipment(stats, AssetData::of(stats.assets).catalogue<ItemCatalogue>()) {}

    /// For an item that has passed Equipment::check.
    void equip(Slot slot, GearSlot place, std::string_view id, bool broken) {
        const Equipment::Piece* before = equipment.find(slot, place);
        const std::optional name_before = before ? std::optional{before->name} : std::nullopt;
        const Equipment::Piece& piece = equipment.put(slot, place, id, broken);
        if (piece.item) {
            stats.assumptions.note(piece.item->assumed);
            for (const StatId stat : piece.item->in(place).clears) queue_clear(slot, stat);
        }
        stale.set(slot);
        if (on_item_change && name_before != piece.name) on_item_change(slot, place);
    }

    void unequip(Slot slot, GearSlot place) {
        if (!equipment.find(slot, place)) return;
        equipment.take(slot, place);
        stale.set(slot);
        if (on_item_change) on_item_change(slot, place);
    }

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
    /// Another id, or none, has been put in that place.
    std::function<void(Slot, GearSlot)> on_item_change;
};

}  // namespace tickwell::detail
