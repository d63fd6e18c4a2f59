#pragma once

#include <limits>

#include "npc/definitions.hpp"
#include "stats/stat_column.hpp"

namespace tickwell::detail {

inline constexpr std::int64_t no_second = std::numeric_limits<std::int64_t>::max();

/// What a turn that changes nothing still does, and so must go on doing while its NPC sleeps.
struct Routine {
    /// A stat as a sensor saw it. Regeneration writes whole columns at once and tells nobody, so these are compared.
    struct Reading {
        Slot slot;
        StatId stat;
        float value;
        Bounds bounds;
    };
    struct Tally {
        Assumed assumed;
        std::uint64_t count;
    };

    [[nodiscard]] bool needs_visits() const { return !actions.empty() || !readings.empty() || !empty_picks.empty(); }
    [[nodiscard]] bool empty() const { return !needs_visits() && assumed.empty(); }
    void clear() {
        actions.clear();
        readings.clear();
        empty_picks.clear();
        draws = 0;
        assumed.clear();
    }

    /// Those that go to the host as events.
    std::vector<const act::Host*> actions{};
    std::vector<Reading> readings{};
    std::vector<Tally> assumed{};
    /// Random nodes with nothing to pick, as when their components are missing. They draw anew in each turn.
    std::vector<const Instruction*> empty_picks{};
    std::uint64_t draws = 0;
};

/// Whom a turn has looked at. Nobody, while `radius` is below 0.
struct Vicinity {
    double radius = -1;
    /// Otherwise only players matter.
    bool has_npcs = false;
};

/// What one turn has learnt about the next: whether it will be the same, and what could make it differ. Each limit
/// may be too early or too wide, which only costs a turn.
struct Watch {
    /// A search through a crowd reads more than is worth comparing.
    static constexpr std::size_t most_readings = 16;

    void begin() {
        is_restless = false;
        moment = Duration::max();
        game_second = no_second;
        vicinity = {};
        routine.clear();
    }

    void until(Duration now) { moment = std::min(moment, now); }
    void until_game_second(std::int64_t second) { game_second = std::min(game_second, second); }
    void look_around(double radius, bool at_npcs) {
        vicinity = {std::max(vicinity.radius, radius), vicinity.has_npcs || at_npcs};
    }
    void read(const Routine::Reading& reading) {
        if (routine.readings.size() == most_readings) is_restless = true;
        if (!is_restless) routine.readings.push_back(reading);
    }
    void assume(Assumed assumed) {
        const auto known = std::ranges::find(routine.assumed, assumed, &Routine::Tally::assumed);
        if (known == routine.assumed.end())
            routine.assumed.push_back({assumed, 1});
        else
            ++known->count;
    }

    /// The turn changed something, or met something whose next change cannot be known.
    bool is_restless = false;
    Duration moment = Duration::max();
    std::int64_t game_second = no_second;
    Vicinity vicinity;
    Routine routine;
};

}  // namespace tickwell::detail
