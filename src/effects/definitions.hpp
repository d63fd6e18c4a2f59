// Effects as their files define them.
#pragma once

#include <deque>
#include <optional>
#include <tickwell/effects.hpp>

#include "pack/library.hpp"
#include "stats/amounts.hpp"

namespace tickwell::detail {

/// The effects that have files come first, at their AssetIndex; those written inline follow.
using EffectIndex = std::uint32_t;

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
    /// Of one that is written inline: a hash of its own text. 0 for a file's.
    std::uint64_t fingerprint = 0;
    Assumed assumed{};

    EffectId handle{};
    /// Whether it has any of the keys from here on, which the game lacks.
    bool has_own_keys = false;
    std::uint16_t max_stacks = 1;
    bool per_source = false, shared = false;
    /// In EffectCatalogue::kinds.
    std::vector<std::uint32_t> kinds{}, immune_to{};
};

struct EffectCatalogue {
    // A deque, because reading one may add others.
    std::deque<EffectDef> effects;
    Names effect_ids;
    std::unordered_map<EffectId, EffectIndex> by_handle;
    Names kinds;
};

}  // namespace tickwell::detail
