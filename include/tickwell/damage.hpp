// The damage pipeline of edition 2: what it reports, and how a host takes part. docs/reference/combat.md has its rules.
#pragma once

#include <functional>
#include <optional>
#include <string_view>
#include <tickwell/duration.hpp>
#include <tickwell/entity.hpp>

namespace tickwell {

class Store;

enum class DamageOrigin : std::uint8_t {
    /// Actor::damage or Combat::damage.
    Call,
    /// A DamageEntity step, outside a projectile's chain.
    Strike,
    Projectile,
    /// An effect's pulse.
    Effect,
};

/// An amount as each stage of the pipeline left it. A stage that does not apply passes it on.
struct DamageBreakdown {
    /// As the file or the call gives it.
    float base = 0;
    /// After `Dps` and the random range.
    float after_roll = 0;
    /// After a broken weapon's penalty.
    float after_penalty = 0;
    /// After the bonuses of the attacker's armour.
    float after_enhancement = 0;
    float after_block = 0, after_resistance = 0, after_stages = 0;
    /// After the factor for the later hits of a cleave. Only rounding follows.
    float after_sequence = 0;
};

/// An event: damage of one cause was dealt, be it 0. Damage that was cancelled is not reported.
struct Hit {
    std::optional<Entity> source{};
    Entity target{};
    /// Empty for damage with no cause. Valid for as long as the event is.
    std::string_view cause{};
    /// A whole number. It may be more than the target had left.
    float amount = 0;
    bool blocked = false;
    /// False for the further causes of one blow, so that counting these counts blows.
    bool first = true;
    DamageOrigin origin{};
    /// Exact, and so at or before the `now` of the tick that dealt it.
    Duration moment{};
    DamageBreakdown breakdown{};
    /// An effect's pulses go on when its source is gone. `source` is then empty, and this still names it.
    std::optional<Uuid> source_uuid{};
    /// `target` is dead if it has since changed its role or left. This still names it.
    Uuid target_uuid{};
};

/// Damage of one cause, after blocking and resistance.
struct PendingDamage {
    Store& store;
    const std::optional<Entity> source;
    const Entity target;
    const std::string_view cause;
    const DamageOrigin origin;
    const bool blocked;
    /// A stage may change these. Once one has cancelled, no later one runs.
    float amount;
    bool cancelled = false;
};

/// May change stats and effects. Entities and components change through Store::defer.
using DamageStage = std::function<void(PendingDamage&)>;

}  // namespace tickwell
