// Buttons, and the chains that they start. All of it needs edition 2; docs/reference/combat.md has the rules.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string_view>
#include <tickwell/effects.hpp>
#include <tickwell/store.hpp>
#include <vector>

namespace tickwell {

enum class Button : std::uint8_t { Primary, Secondary, Ability1, Ability2, Ability3, Use };

/// In Button's order, as an item's `Interactions` spells them.
inline constexpr std::array<std::string_view, 6> button_names{"Primary",  "Secondary", "Ability1",
                                                              "Ability2", "Ability3",  "Use"};

/// A hold that only Combat::release ends.
inline constexpr Duration until_released = max_duration;

struct PressOptions {
    /// What the chain's Selectors and projectiles find, in order, unless the Registry answers for them.
    std::vector<Entity> targets{};
    /// How long the button stays down.
    Duration hold{};
    /// Where the presser stands as its targets see it, in degrees: 0 is in front, 180 behind.
    float bearing = 0;
    /// For `press` alone: a chain that fails at once, and has only tested things, counts as refused. The call then
    /// fails with the code `failed`, the root's cooldown is given back, and there is no `Pressed` event.
    bool refuse_if_failed = false;
};

/// An event: a press has started a chain.
struct Pressed {
    Entity entity{};
    Button button{};
    /// Exact, and so at or before the `now` of the tick that made it.
    Duration moment{};
    /// When the root's cooldown allows the next, as the press left it.
    Duration ready_at{};
    /// The handle is dead if the entity has since changed its role or left. This still names it.
    Uuid uuid{};
};

/// A projectile that the host has taken over, to be given back to Combat::land. It is plain data that a host can
/// save, and whose numbers mean nothing to the host. It means the same after `restore`, and after a `reload` that keeps
/// the projectile's file.
struct Shot {
    std::uint64_t projectile = 0, vars = 0;
    bool broken = false;
};

/// A view of what one entity does with the items that it holds. Every call throws UsageError in edition 1, and for a
/// dead handle, a negative hold or a number that is not finite.
///
/// A call runs all that is then due before it returns. From inside a step or a stage it only schedules, and what it
/// started runs once the present chain waits.
class Combat {
public:
    Combat(Store& store, Entity entity);

    /// Starts the root that the weapon, or else the utility item, has for that button. A press that fails has done
    /// nothing, and its code says why: `dead`, `busy`, `cooling-down` or `no-root`. A cost that cannot be paid shows in
    /// the outcome, unless PressOptions::refuse_if_failed is set.
    Result<ChainOutcome> press(Button button, const PressOptions& options = {});
    /// Lets go of a button before its hold is over.
    void release(Button button);
    /// Ends all of the entity's chains where they are. Its cooldowns, combos and attack stay.
    void cancel_chains();

    /// Presses now if it may, and again whenever it may, until the entity or every target is dead or gone. It
    /// replaces any earlier attack. Fails, having changed nothing, with `no-root`, `dead` or `no-target`.
    Result<> attack(Button button, const PressOptions& options);
    /// Ends the attack. The chain that it last started runs on.
    void stop_attacking();
    [[nodiscard]] bool attacking() const;

    /// Whether a pressed chain is running.
    [[nodiscard]] bool busy() const;
    /// The first moment, from `now` on, at which that button's cooldown allows a press. Fails with `no-root`.
    [[nodiscard]] Result<Duration> ready_at(Button button) const;

    /// Deals `amount` (0 or more) to this entity, less what it blocks and resists. Only damage with a source and a
    /// cause can be blocked. A cause that no pack has is dealt in full, and listed in `assumptions`. Returns false if
    /// it was cancelled.
    bool damage(float amount, std::string_view cause, std::optional<Entity> source = {}, float bearing = 0);
    /// Ends the flight of a projectile that this entity launched, on `hit` or on nobody. Fails if the packs no longer
    /// have that projectile. Nothing notices if one shot lands twice.
    Result<> land(const Shot& shot, std::optional<Entity> hit, float bearing = 0);

private:
    detail::ModuleCell* module_;
    Entity entity_;
};

}  // namespace tickwell
