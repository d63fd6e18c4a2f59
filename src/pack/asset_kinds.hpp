#pragma once

#include <array>
#include <string_view>
#include <tickwell/assets.hpp>

namespace tickwell::detail {

/// What becomes of an object that both a child and its Parent have under one key.
enum class Merging : std::uint8_t {
    /// The child's replaces the parent's.
    Whole,
    /// They merge key by key, to any depth.
    Deep,
    /// Likewise, but for `Armor`, `Weapon` and `Utility`, and the entries of `Interactions` and `InteractionVars`.
    AsItem,
    /// Records merge, and lists, maps and children do not. What is inherited depends on the two Types.
    AsInteraction,
    /// Nothing is inherited.
    None,
};

struct KindInfo {
    AssetKind kind;
    /// Under `Server/`, or under the pack's root.
    std::string_view folder;
    std::string_view noun;
    Merging merging;
};

inline constexpr std::array asset_kinds{
    KindInfo{AssetKind::Stat, "Entity/Stats", "stat", Merging::Whole},
    KindInfo{AssetKind::Effect, "Entity/Effects", "effect", Merging::Whole},
    KindInfo{AssetKind::Item, "Item/Items", "item", Merging::AsItem},
    KindInfo{AssetKind::RootInteraction, "Item/RootInteractions", "root interaction", Merging::Whole},
    KindInfo{AssetKind::Interaction, "Item/Interactions", "interaction", Merging::Whole},
    KindInfo{AssetKind::Role, "NPC/Roles", "role", Merging::Whole},
    KindInfo{AssetKind::Config, "GameplayConfigs", "gameplay config", Merging::Deep},
    KindInfo{AssetKind::DamageCause, "Entity/Damage", "damage cause", Merging::None},
    KindInfo{AssetKind::ProjectileConfig, "ProjectileConfigs", "projectile config", Merging::Whole},
    KindInfo{AssetKind::Projectile, "Projectiles", "projectile", Merging::Whole},
    KindInfo{AssetKind::NpcGroup, "NPC/Groups", "NPC group", Merging::None},
    KindInfo{AssetKind::AttitudeGroup, "NPC/Attitude/Roles", "attitude group", Merging::Whole},
};

constexpr const KindInfo& info(AssetKind kind) { return asset_kinds.at(static_cast<std::size_t>(kind)); }

template <class T>
struct PerKind : std::array<T, asset_kinds.size()> {
    T& operator[](AssetKind kind) { return this->at(static_cast<std::size_t>(kind)); }
    const T& operator[](AssetKind kind) const { return this->at(static_cast<std::size_t>(kind)); }
};

}  // namespace tickwell::detail
