// Items as their files define them.
#pragma once

#include <optional>
#include <tickwell/effects.hpp>

#include "stats/amounts.hpp"

namespace tickwell::detail {

constexpr bool is_hand(GearSlot place) { return place >= GearSlot::Weapon; }
constexpr std::string_view name_of(GearSlot place) { return gear_slot_names.at(static_cast<std::size_t>(place)); }
inline constexpr auto armor_place_names =
    std::span{gear_slot_names}.first<static_cast<std::size_t>(GearSlot::Weapon)>();

struct ItemDef {
    /// What it does in one kind of place.
    struct Use {
        std::vector<StatModifier> modifiers;
        std::vector<StatId> clears;
    };

    std::optional<GearSlot> armor_place{};
    Use armor{}, weapon{}, utility{};
    /// An index into StatCatalogue::rule_sets.
    std::optional<std::size_t> rule_set{};
    const Json* source = nullptr;
    /// Later modules keep what they read of it under this index.
    AssetIndex index = 0;
    Assumed assumed{};

    [[nodiscard]] const Use& in(GearSlot place) const {
        if (place == GearSlot::Weapon) return weapon;
        return place == GearSlot::Utility ? utility : armor;
    }
};

struct ItemCatalogue {
    /// By AssetIndex.
    std::vector<ItemDef> items;
};

}  // namespace tickwell::detail
