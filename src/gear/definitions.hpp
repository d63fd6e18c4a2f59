// Items as their files define them.
#pragma once

#include <optional>
#include <tickwell/effects.hpp>

#include "stats/amounts.hpp"

namespace tickwell::detail {

struct ItemDef {
    /// What it does in one kind of slot.
    struct Use {
        std::vector<StatModifier> modifiers;
        std::vector<StatId> clears;
    };

    std::optional<GearSlot> armor_slot{};
    Use armor{}, weapon{}, utility{};
    /// An index into StatCatalogue::rule_sets.
    std::optional<std::size_t> rule_set{};
    const Json* source = nullptr;

    [[nodiscard]] const Use& in(GearSlot slot) const {
        if (slot == GearSlot::Weapon) return weapon;
        return slot == GearSlot::Utility ? utility : armor;
    }
};

struct ItemCatalogue {
    /// By AssetIndex.
    std::vector<ItemDef> items;
};

}  // namespace tickwell::detail
