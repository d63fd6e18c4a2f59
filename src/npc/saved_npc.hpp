// An NPC as a save has it. Names are text, other entities are UUIDs, and times are relative.
#pragma once

#include "npc/npc_state.hpp"
#include "save/archive.hpp"

namespace tickwell::detail {

/// Empty for an entity that is gone.
using SavedIdentity = std::optional<Uuid>;

/// From the game time of the save.
struct SavedSpan : GameSpan {
    void fields(auto& io) {
        io(seconds, nanoseconds);
        constexpr std::int64_t longest = 1'000'000'000'000;
        require_sound(
            seconds > -longest && seconds < longest && nanoseconds >= 0 && nanoseconds < nanoseconds_per_second,
            "a game time is out of range");
    }
};

struct SavedLetter {
    std::string name;
    SavedIdentity about;
    Position position;
    Duration time_left{};

    void fields(auto& io) { io(name, about, position.x, position.y, position.z, time_left); }
};

struct SavedTimer {
    std::string name;
    Timer timer;

    void fields(auto& io) {
        io(name, UpTo{timer.state, TimerState::Paused}, timer.repeating, timer.time_left, timer.rate, timer.shortest,
           timer.longest);
        require_sound(timer.rate >= 0 && timer.rate <= fastest_timer && timer.time_left >= Duration::zero(),
                      "a timer is out of range");
    }
};

/// What means something only to the role that it was saved with.
struct SavedRole {
    std::string id, state;
    std::uint64_t fingerprint = 0, role_seed = 0;
    bool has_own_appearance = false, state_changed = false, resets_all = false;
    std::uint32_t transition = 0;
    std::vector<std::int64_t> cells;
    std::vector<std::uint32_t> resets;
    std::vector<std::string> flags;
    std::vector<std::pair<std::string, SavedIdentity>> targets;
    std::vector<SavedLetter> beacons, stimuli;
    std::vector<SavedTimer> timers;
    std::optional<std::pair<bool, Duration>> evaluator;
    std::vector<std::pair<std::string, std::uint64_t>> value_bits;
    std::optional<std::uint64_t> repulsion_bits;

    void fields(auto& io) {
        io(id, state, fingerprint, role_seed, has_own_appearance, state_changed, resets_all, transition, cells, resets,
           flags, targets, beacons, stimuli, timers, evaluator, value_bits, repulsion_bits);
    }
};

struct SavedNpc {
    SavedRole role;
    std::string appearance;
    Duration clock{}, locked_until{};
    std::uint64_t seed = 0, draws = 0;
    bool started = false, hit_by_attacker = false, hit_otherwise = false;
    SavedIdentity attacker;
    std::vector<SavedIdentity> interactors;
    SavedSpan born;
    std::vector<std::pair<std::string, SavedSpan>> alarms;

    void fields(auto& io) {
        io(role, appearance, clock, locked_until, seed, draws, started, hit_by_attacker, hit_otherwise, attacker,
           interactors, born, alarms);
    }
};

struct SavedRequest {
    std::uint32_t position = 0;
    std::string role, state;
    bool change_appearance = true;

    void fields(auto& io) { io(position, role, state, change_appearance); }
};

}  // namespace tickwell::detail
