#pragma once

#include <array>

#include "core/slot_lists.hpp"
#include "gear/definitions.hpp"
#include "stats/stats_module.hpp"

namespace tickwell::detail {

/// What entities wear and hold.
class Equipment {
public:
    struct Piece {
        GearSlot slot{};
        bool broken = false;
        /// In `names()`.
        std::uint32_t name = 0;
        /// Null for an item that is only held, or whose pack is gone.
        const ItemDef* item = nullptr;
        /// Whether some pack had it once.
        bool lost = false;
    };

    Equipment(StatsModule& stats, const ItemCatalogue& catalogue) : stats_(stats), catalogue_(catalogue) {}

    /// In slot order.
    [[nodiscard]] auto of(Slot slot) const { return pieces_.of(slot); }
    [[nodiscard]] const Piece* find(Slot slot, GearSlot gear_slot) const;
    /// Empty for an empty slot.
    [[nodiscard]] std::string_view id(Slot slot, GearSlot gear_slot) const;
    [[nodiscard]] const Names& names() const { return names_; }

    /// Null unless the piece is armour with rules.
    [[nodiscard]] const RuleSet* worn_rules(const Piece& piece) const;

    /// Fails if the item is unknown, or does not go in that slot.
    Result<> check(GearSlot gear_slot, std::string_view id, bool plain) const;
    /// An item that would not pass `check` is kept by its name, and does nothing.
    Piece& put(Slot slot, GearSlot gear_slot, std::string_view id, bool broken);
    void take(Slot slot, GearSlot gear_slot);
    void release(Slot slot) { pieces_.clear(slot); }

private:
    void set_marks(Slot slot, const Piece& piece, bool on);

    StatsModule& stats_;
    const ItemCatalogue& catalogue_;
    SlotLists<Piece> pieces_;
    Names names_;
};

constexpr bool is_hand(GearSlot slot) { return slot == GearSlot::Weapon || slot == GearSlot::Utility; }

}  // namespace tickwell::detail
