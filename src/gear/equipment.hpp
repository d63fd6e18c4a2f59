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
        GearSlot place{};
        bool broken = false;
        /// In `names()`.
        std::uint32_t name = 0;
        /// Null for an item that is only held, or whose pack is gone.
        const ItemDef* item = nullptr;
        /// Whether some pack had it once.
        bool lost = false;
    };

    Equipment(StatsModule& stats, const ItemCatalogue& catalogue) : stats_(stats), catalogue_(catalogue) {}

    /// In GearSlot's order.
    [[nodiscard]] auto of(Slot slot) const { return pieces_.of(slot); }
    [[nodiscard]] const Piece* find(Slot slot, GearSlot place) const;
    /// Empty for an empty place.
    [[nodiscard]] std::string_view id(Slot slot, GearSlot place) const;
    [[nodiscard]] const Names& names() const { return names_; }
    [[nodiscard]] const SlotLists<Piece>& lists() const { return pieces_; }

    /// Null unless the piece is armour with rules.
    [[nodiscard]] const RuleSet* worn_rules(const Piece& piece) const;

    /// Fails if the item is unknown, or does not go in that place.
    Result<> check(GearSlot place, std::string_view id, bool plain) const;
    /// An item that would not pass `check` is kept by its name, and does nothing.
    Piece& put(Slot slot, GearSlot place, std::string_view id, bool broken);
    void take(Slot slot, GearSlot place);
    void release(Slot slot) { pieces_.clear(slot); }

private:
    void set_marks(Slot slot, const Piece& piece, bool on);

    StatsModule& stats_;
    const ItemCatalogue& catalogue_;
    SlotLists<Piece> pieces_;
    Names names_;
};

}  // namespace tickwell::detail
