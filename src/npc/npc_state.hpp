// What an NPC has of its own: its state, and the role-scoped components that are not public.
#pragma once

#include <algorithm>

#include "ecs/entity_table.hpp"
#include "npc/definitions.hpp"

namespace tickwell::detail {

/// A few values by Label.
template <class T>
struct Labelled {
    [[nodiscard]] const T* find(Label label) const {
        const auto found = std::ranges::find(entries, label, &std::pair<Label, T>::first);
        return found == entries.end() ? nullptr : &found->second;
    }
    [[nodiscard]] T* find(Label label) { return const_cast<T*>(std::as_const(*this).find(label)); }
    void put(Label label, const T& value) {
        if (T* known = find(label))
            *known = value;
        else
            entries.emplace_back(label, value);
    }
    void erase(Label label) {
        std::erase_if(entries, [&](const auto& entry) { return entry.first == label; });
    }

    std::vector<std::pair<Label, T>> entries{};
};

/// Times here are on the NPC's own clock, `now` minus `origin`, which stands still while it is unloaded.
struct NpcState {
    const RoleDef* role = nullptr;
    State state{};
    Duration origin{}, locked_until{};
    const Instruction* last_instruction = nullptr;
    /// The transition that is running, from 1.
    std::uint32_t transition = 0;
    Slot slot = 0;
    /// Whether the new-spawn system has seen it, a role change is queued, and the role builder has yet to run.
    bool started = false, marked = false, unbuilt = false;
    /// For the start of its next turn.
    bool state_changed = false, resets_all = false, has_news = false;
    /// Since its last turn.
    bool hit_by_attacker = false, hit_otherwise = false;
    Instant born{};

    std::vector<std::int64_t> cells{};
    Identity attacker{};
    std::vector<Identity> interactors{};
    /// Indices into the role's named cells.
    std::vector<std::uint32_t> resets{};
    /// Its own stream of random numbers, and the seed that the builder drew for its role's expressions.
    std::uint64_t seed = 0, draws = 0, role_seed = 0;
    Duration unloaded_at{};
    Label appearance = 0;
    Labelled<bool> flags{};
    Labelled<Identity> targets{};
    Labelled<Instant> alarms{};

    std::uint64_t draw() { return random_word(seed, draws++); }
    /// A random time in a range of seconds, and not below 0.
    Duration draw_time(double shortest, double longest) {
        const double share = shortest == longest ? 0 : unit_interval(draw());
        return from_seconds(std::clamp(shortest * (1 - share) + longest * share, 0.0, to_seconds(max_duration)));
    }
    /// What a cell holds for a moment that far past `clock`. It is never 0, which means "not set".
    std::int64_t draw_deadline(Duration clock, const Range& seconds) {
        return (clock + draw_time(seconds.lowest.value(role_seed), seconds.highest.value(role_seed))).count() + 1;
    }
};

struct Letter {
    /// Nobody, while there is no letter.
    Identity about{};
    Position position{};
    Duration expires{};
};

/// Each has room for one letter of every message that the role listens for.
struct BeaconSupport : Labelled<Letter> {};
struct EventSupport : Labelled<Letter> {};

inline constexpr double fastest_timer = 1e9;

struct Timer {
    TimerState state = TimerState::Stopped;
    bool repeating = false;
    Duration time_left{};
    double rate = 1, shortest = 0, longest = 0;
};

/// Those that were ever started.
struct Timers : Labelled<Timer> {};

struct EvaluatorState {
    bool on = true;
    Duration next{};
};

}  // namespace tickwell::detail
