// Effects, items and interactions as their files define them.
#pragma once

#include <deque>
#include <optional>
#include <tickwell/effects.hpp>
#include <variant>

#include "pack/library.hpp"
#include "stats/definitions.hpp"

namespace tickwell::detail {

struct StatAmount {
    StatId stat;
    float amount;
};

struct StatModifier {
    StatId stat;
    float amount;
    Calculation calculation;
    Bound target;
};

/// The effects that have files come first, at their AssetIndex; those written inline follow.
using EffectId = std::uint32_t;

struct EffectDef {
    enum class Overlap : std::uint8_t { Ignore, Extend, Overwrite };
    enum class Removal : std::uint8_t { Complete, Duration, Infinite };

    std::string id{};
    bool defined = false;
    std::vector<StatModifier> modifiers{};
    /// In stat index order.
    std::vector<StatAmount> changes{};
    bool percent = false;
    std::optional<float> damage{};
    Duration cooldown{}, duration{};
    bool infinite = false, invulnerable = false;
    Overlap overlap{};
    Removal removal{};
    Test conditions{};
    /// Set while it is active, if some condition asks.
    std::optional<Mark> mark{};
    const Json* source = nullptr;
};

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

namespace step {

struct ChangeStat {
    enum class Behaviour : std::uint8_t { Add, Set, Min, Max };
    std::vector<StatAmount> changes;
    bool percent;
    Behaviour behaviour;
};
struct StatsCondition {
    std::vector<StatAmount> costs;
    bool names_missing_stat, percent, less_than, lenient;
};
struct ApplyEffect {
    std::optional<EffectId> effect;
};
struct ClearEffect {
    std::optional<EffectId> effect;
};
struct EffectCondition {
    std::vector<std::optional<EffectId>> effects;
    bool none;
};
/// A root, Serial or Parallel.
struct Each {
    std::vector<ChainId> children;
};
/// Without a function, it is an event.
struct Host {
    Interaction run;
};

}  // namespace step

struct InteractionDef {
    std::variant<step::Host, step::Each, step::ChangeStat, step::StatsCondition, step::ApplyEffect, step::ClearEffect,
                 step::EffectCondition>
        step{};
    std::string_view id{}, type{};
    bool on_target = false;
    std::optional<ChainId> next{}, failed{};
    const Json* source = nullptr;
};

struct EffectCatalogue {
    // Deques, because reading one entry adds others.
    std::deque<EffectDef> effects;
    /// Roots, then the other files, then those written inline or only named.
    std::deque<InteractionDef> interactions;
    Names effect_ids;
    std::vector<ItemDef> items;
    ChainId root_count = 0;

    [[nodiscard]] ChainId chain(AssetKind kind, AssetIndex index) const {
        return kind == AssetKind::RootInteraction ? index : root_count + index;
    }
};

}  // namespace tickwell::detail
