// Interactions as their files define them.
#pragma once

#include <deque>
#include <variant>

#include "effects/definitions.hpp"

namespace tickwell::detail {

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

struct InteractionCatalogue {
    /// Roots, then the other files, then those written inline or only named. A deque, since reading one adds others.
    std::deque<InteractionDef> interactions;
    ChainId root_count = 0;

    [[nodiscard]] ChainId chain(AssetKind kind, AssetIndex index) const {
        return kind == AssetKind::RootInteraction ? index : root_count + index;
    }
};

}  // namespace tickwell::detail
