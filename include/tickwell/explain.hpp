// Why things are as they are, as plain data. Asking changes nothing.
#pragma once

#include <optional>
#include <string>
#include <tickwell/clock.hpp>
#include <tickwell/combat.hpp>
#include <tickwell/effects.hpp>
#include <tickwell/npc.hpp>
#include <tickwell/stats.hpp>
#include <tuple>
#include <vector>

namespace tickwell {

/// A part of a file, and a few words for a person on what it is.
struct Cause {
    std::string text{};
    Location where{};
    /// If it is a stand-in's doing: a name with which Actor::set_stand_in would turn it round.
    std::string stand_in{};

    /// `auto [text, where] = cause;` binds those two.
    template <std::size_t Index>
    [[nodiscard]] auto& get() {
        return std::get<Index>(std::tie(text, where));
    }
    template <std::size_t Index>
    [[nodiscard]] const auto& get() const {
        return std::get<Index>(std::tie(text, where));
    }
};

struct ModifierExplanation {
    KeyedModifier keyed{};
    /// The items or effects behind one of the built-in keys.
    std::vector<Cause> sources{};
};

struct RuleExplanation {
    Location where{};
    /// The armour that it comes from. Empty for the stat's own.
    std::string item{};
    Duration interval{};
    /// With the rate modifiers that hold now.
    float pulse = 0;
    /// Its countdown is frozen, since the value is at the bound that it moves towards.
    bool paused = false;
    /// The conditions that do not hold.
    std::vector<Cause> blockers{};
    /// How soon they will, if waiting is enough.
    std::optional<Duration> blocked_for{};
    /// The time until it next counts, if nothing else changes and it ever does.
    std::optional<Duration> next_pulse{};
    /// The value at which its UpTo stops it.
    std::optional<float> ceiling{};
};

struct StatExplanation {
    Location where{};
    std::vector<ModifierExplanation> modifiers{};
    std::vector<RuleExplanation> rules{};
    /// The active effects whose pulses change it.
    std::vector<Cause> effects{};
    /// Invulnerability stops the rules from lowering it.
    bool shielded = false;
    /// What its `Derived` adds to its max or, if it is an attribute, to its value.
    std::vector<Cause> derived{};
};

struct TimerExplanation {
    std::string name{};
    bool running = false, paused = false;
    Duration time_left{};
};

struct AlarmExplanation {
    std::string name{};
    Instant time{};
};

/// An action that changes the role, or the main state.
struct ChangeExplanation {
    std::string to{};
    Location where{};
    /// The sensors, stand-ins and missing files in its way. None if it is about to run.
    std::vector<Cause> waiting_for{};
    /// In plain words, all that must hold for it, whether or not it does now. Earlier instructions are not among them.
    std::vector<Cause> conditions{};
};

/// What a root may do, as far as its files show without running it.
struct RootOutline {
    struct Damage {
        std::string cause{};
        float amount = 0;
    };

    /// The button, or the var.
    std::string name{};
    /// Empty if it is written inline.
    std::string id{};
    Location where{};
    /// For each step that deals damage.
    std::vector<std::vector<Damage>> blows{};
    /// The times for which a Charging has a branch, in rising order.
    std::vector<Duration> holds{};
    bool guards = false;
    /// The ids of the effects that it may apply.
    std::vector<std::string> effects{};
    /// The roots and interactions that it leads to and that no pack has, itself included, and the missing Parents from
    /// which a step would take its time. With any of these, how long it takes is unknown.
    std::vector<std::string> missing{};
};

/// An Attack action of a role.
struct AttackExplanation {
    Location where{};
    /// Empty if it takes the held item's root, and there is none.
    std::optional<RootOutline> root{};
    Duration shortest_pause{}, longest_pause{};
};

/// An NPC whose last turn changed nothing takes no other until something could make it differ. Damage, a letter, a
/// move and a call on its view always can.
struct IdleExplanation {
    /// It looks again by then at the latest: after that long, and at that game time.
    std::optional<Duration> time_left{};
    std::optional<Instant> game_time{};
    /// How far off a player's doings are noticed, and with `notices_npcs` an NPC's. It may be infinite.
    std::optional<double> radius{};
    bool notices_npcs = false;
    /// The stats whose change it would notice, and the types of action that it hands to the host in each tick.
    std::vector<std::string> stats{}, repeats{};
};

struct NpcExplanation {
    Location where{};
    /// The file that a partial role builds on, and that no pack has.
    std::string missing_template{};
    /// What is left of the time after spawning in which it runs no instructions.
    Duration locked_for{};
    std::vector<std::string> flags{};
    std::vector<TimerExplanation> timers{};
    std::vector<AlarmExplanation> alarms{};
    std::optional<Cause> last_instruction{};
    /// All that change its role, and those that lead out of its main state.
    std::vector<ChangeExplanation> role_changes{}, state_changes{};
    /// If nothing in the loaded packs leads out of its main state: the missing files that might.
    std::vector<Cause> stuck_behind{};
    /// In edition 2. A partial role has no attacks, but may have vars.
    std::vector<AttackExplanation> attacks{};
    std::vector<RootOutline> vars{};
    /// This is not state, so it is empty after a restore or a reload.
    std::optional<IdleExplanation> idle{};
    /// The ids of the templates, components and other assets that its role names, and that no pack has.
    std::vector<std::string> missing{};
};

/// One step that a press reached.
struct TracedStep {
    enum class Outcome : std::uint8_t { Running, Succeeded, Failed, Cancelled };

    /// A step lies within the nearest before it that is less deep.
    std::size_t depth = 0;
    /// The type is empty for a root and for an id that no pack has. The id is empty if it was written inline.
    std::string type{}, id{};
    bool missing = false;
    /// Tickwell did not do what it does, and reported it as an InteractionReached.
    bool went_to_host = false;
    /// What led here: `Next`, `Failed`, `HitEntity`, a var's name, a time held. Empty for a member of a list.
    std::string via{};
    Location where{};
    Duration moment{};
    /// How long it was before the chain went on.
    Duration length{};
    Outcome outcome{};
    /// If it starts a fork for a hit: on whom.
    std::optional<Entity> hit{};
    /// Why it failed, if there is more to say than that it did.
    std::string failure{};
};

struct PressExplanation {
    /// The item that names a root for the button, and that root's id, which is empty if it is written inline.
    std::string item{}, root{};
    Location where{};
    /// All that would refuse a press now.
    std::vector<Cause> refusals{};
    /// The earliest moment at which they may all have passed, if waiting can be enough.
    std::optional<Duration> refused_until{};
    /// Needs WorldOptions::traces. In the order of a tree.
    std::vector<TracedStep> last_press{};
    /// Only the first 2,000 steps of a press are kept.
    std::size_t steps_left_out = 0;
};

struct ItemExplanation {
    /// As a resistance, damage of that cause becomes max(0, damage - flat) x max(0, 1 - share). As an enhancement of
    /// a cause or a Class, its wearer's becomes (damage + flat) x (1 + share).
    struct Adjustment {
        std::string cause{};
        float flat = 0, share = 0;
    };

    Location where{};
    /// The Parent that no pack has, which may well have had more.
    std::string missing_parent{};
    /// Where it is meant to go. An item that names no place but has buttons is held as a weapon.
    std::optional<GearSlot> slot{};
    std::vector<RootOutline> buttons{}, vars{};
    std::vector<Adjustment> resistances{}, enhancements{};
    /// The interactions that it has as a placed block, which Tickwell never runs.
    std::optional<Location> block_interactions{};
};

/// Fails for an item that is unknown or broken.
Result<ItemExplanation> explain_item(const Assets& assets, std::string_view item);

/// These throw UsageError as the views do.
[[nodiscard]] PressExplanation explain_press(const Store& store, Entity entity, Button button);
[[nodiscard]] StatExplanation explain_stat(const Store& store, Entity entity, StatId stat);
[[nodiscard]] NpcExplanation explain_npc(const Store& store, Entity entity);

}  // namespace tickwell

template <>
struct std::tuple_size<tickwell::Cause> : std::integral_constant<std::size_t, 2> {};
template <std::size_t Index>
struct std::tuple_element<Index, tickwell::Cause>
    : std::tuple_element<Index, std::tuple<std::string, tickwell::Location>> {};
