// Causes of damage, and what deals and resists them, as their files define them.
#pragma once

#include <optional>
#include <vector>

#include "core/text.hpp"
#include "pack/assumed.hpp"
#include "stats/amounts.hpp"

namespace tickwell::detail {

/// The causes that have files come first, at their AssetIndex; those that are only named follow.
using CauseId = std::uint32_t;
/// A cause that a call names, and no file does.
inline constexpr CauseId unlisted_cause = ~CauseId{0};

struct CauseDef {
    std::optional<CauseId> inherits{};
    bool bypasses_resistances = false;
    Assumed assumed{};
};

struct CauseAmount {
    CauseId cause;
    float amount;
};

enum class DamageClass : std::uint8_t { Unknown, Light, Charged, Signature };

struct Calculator {
    /// In file order.
    std::vector<CauseAmount> amounts{};
    bool per_second = false;
    DamageClass damage_class{};
    /// The roll is within this share of the amount, either way.
    float spread = 0;
    float sequence_step = 0, sequence_minimum = 0;
    Assumed assumed{};
};

/// An entry of EntityStatsOnHit.
struct GainOnHit {
    StatId stat{};
    float amount = 0;
    /// By the number of earlier hits in the same run of a Selector.
    std::vector<float> multipliers{1, 0.6F, 0.4F, 0.2F, 0.1F};
    float later_multiplier = 0.05F;
};

/// One amount of a resistance or an enhancement.
struct Adjustment {
    /// A CauseId, or a DamageClass.
    std::uint32_t key;
    /// A share of the damage. Otherwise it is flat.
    bool is_share;
    float amount;
};

/// What a piece of armour or an effect does to damage. Each list is in the order in which it is summed.
struct Protection {
    std::vector<Adjustment> resistances{}, enhancements{}, class_enhancements{};
    /// What edition 1 assumes when it passes over the resistances.
    Assumed unresisted{};
};

/// The bearings that are strictly within `distance` degrees of `angle`.
struct Arc {
    float angle = 0, distance = 0;

    [[nodiscard]] bool contains(float bearing) const {
        return std::abs(std::remainder(double{bearing} - double{angle}, 360.0)) < double{distance};
    }
};

/// What a Wielding step does to damage.
struct GuardDef {
    struct Cost {
        /// Otherwise `value` is the damage that one point of Stamina stops.
        bool is_share_of_health = true;
        float value = 0.04F;
    };

    std::vector<CauseAmount> factors{}, angled_factors{};
    Arc arc{};
    std::optional<Cost> cost{};
    /// Unless it is 1, it replaces the attack's.
    float stamina_drain = 1;
};

struct DamageCatalogue {
    Names cause_ids;
    std::vector<CauseDef> causes;
    CauseId physical = 0, projectile = 0;
    /// By the item's AssetIndex.
    std::vector<Protection> armor;
    /// By EffectIndex.
    std::vector<Protection> effects;
    std::vector<Calculator> pulses;
    bool has_resistances = false;
};

}  // namespace tickwell::detail
