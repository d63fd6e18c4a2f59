// Why things are as they are, as plain data. Asking changes nothing.
#pragma once

#include <optional>
#include <string>
#include <tickwell/clock.hpp>
#include <tickwell/npc.hpp>
#include <tickwell/stats.hpp>
#include <vector>

namespace tickwell {

/// A part of a file, and a few words for a person on what it is.
struct Cause {
    std::string text{};
    Location where{};
    /// If it is a stand-in's doing: a name with which Actor::set_stand_in would turn it round.
    std::string stand_in{};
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
};

struct StatExplanation {
    Location where{};
    std::vector<ModifierExplanation> modifiers{};
    std::vector<RuleExplanation> rules{};
    /// The active effects whose pulses change it.
    std::vector<Cause> effects{};
    /// Invulnerability stops the rules from lowering it.
    bool shielded = false;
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
};

/// These throw UsageError as the views do.
[[nodiscard]] StatExplanation explain_stat(const Store& store, Entity entity, StatId stat);
[[nodiscard]] NpcExplanation explain_npc(const Store& store, Entity entity);

}  // namespace tickwell
