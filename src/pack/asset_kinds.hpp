#pragma once

#include <array>
#include <string_view>
#include <tickwell/assets.hpp>

namespace tickwell::detail {

struct KindInfo {
    AssetKind kind;
    /// Under `Server/`, or under the pack's root.
    std::string_view folder;
    std::string_view noun;
    /// Whether a child's nested objects merge with its Parent's key by key, or replace them whole.
    bool deep_merge;
};

inline constexpr std::array asset_kinds{
    KindInfo{AssetKind::Stat, "Entity/Stats", "stat", false},
    KindInfo{AssetKind::Effect, "Entity/Effects", "effect", false},
    KindInfo{AssetKind::Item, "Item/Items", "item", true},
    KindInfo{AssetKind::RootInteraction, "Item/RootInteractions", "root interaction", false},
    KindInfo{AssetKind::Interaction, "Item/Interactions", "interaction", false},
    KindInfo{AssetKind::Role, "NPC/Roles", "role", false},
    KindInfo{AssetKind::Config, "GameplayConfigs", "gameplay config", true},
};

constexpr const KindInfo& info(AssetKind kind) { return asset_kinds.at(static_cast<std::size_t>(kind)); }

template <class T>
struct PerKind : std::array<T, asset_kinds.size()> {
    T& operator[](AssetKind kind) { return this->at(static_cast<std::size_t>(kind)); }
    const T& operator[](AssetKind kind) const { return this->at(static_cast<std::size_t>(kind)); }
};

}  // namespace tickwell::detail
