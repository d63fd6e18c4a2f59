// Sensors of timers, alarms and the world clock. Each tells the Watch when its answer can next change.

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <cmath>

#include "npc/sense.hpp"

namespace tickwell::detail {
namespace {

struct TimerSensor final : Sense {
    TimerSensor(RoleReader& reader, Fields& fields)
        : name(read_tested_name(reader, fields, "the timer")),
          state(fields.choice({"State", "Any by default."}, TimerState::Any, {"Stopped", "Running", "Paused", "Any"})),
          time_left(reader.range(fields, {"TimeRemainingRange", "In seconds."}, {{0}, {unlimited}})) {}

    bool matches(Turn& turn, Slot /*subject*/) const override {
        const Timers* timers = turn.npcs().timers.find(turn.slot());
        const Timer* started = timers ? timers->find(name) : nullptr;
        const Timer timer = started ? *started : Timer{};
        if (timer.state == TimerState::Running && timer.rate != 0) watch_edges(turn, timer);
        const bool is_in_state = state == TimerState::Any || state == timer.state;
        return is_in_state && turn.contains(time_left, to_seconds(timer.time_left));
    }
    void watch_edges(const Turn& turn, const Timer& timer) const {
        // More than the rounding of the longest time to seconds.
        constexpr Duration doubt = Duration{std::chrono::milliseconds{1}} / 100;
        for (const double edge : {turn.value(time_left.lowest), turn.value(time_left.highest)})
            if (edge > 0 && edge <= to_seconds(timer.time_left))
                turn.watch().until(turn.npcs().stats.now + timer.time_left - from_seconds(edge) - doubt);
    }
    [[nodiscard]] std::string words(const Wording& wording, const Json& /*source*/) const override {
        constexpr std::array states{"is stopped", "is running", "is paused", "is in any state"};
        const bool any_time =
            wording.value(time_left.lowest) <= 0 && wording.value(time_left.highest) > as_good_as_unlimited;
        return fmt::format("the timer {} {}{}", wording.name(name), states.at(static_cast<std::size_t>(state)),
                           any_time ? "" : ", with " + wording.seconds(time_left) + " left");
    }

    Label name;
    TimerState state;
    Range time_left;
};

struct AlarmSensor final : Sense {
    AlarmSensor(RoleReader& reader, Fields& fields)
        : name(read_tested_name(reader, fields, "the alarm")),
          wanted(
              fields.choice(required("State", "Unset, Set or Passed"), AlarmState::Passed, {"Unset", "Set", "Passed"})),
          clear(fields.boolean({"Clear", "Unsets an alarm that has passed."})) {}

    bool matches(Turn& turn, Slot /*subject*/) const override {
        NpcState& npc = turn.npc();
        const AlarmState state = turn.npcs().alarm(npc, name);
        if (state == AlarmState::Set) turn.watch().until_game_second(npc.alarms.find(name)->seconds);
        if (state != wanted) return false;
        if (clear && state == AlarmState::Passed && !turn.is_peeking()) {
            npc.alarms.erase(name);
            turn.changed();
        }
        return true;
    }
    [[nodiscard]] std::string words(const Wording& wording, const Json& /*source*/) const override {
        const std::string alarm = "the alarm " + wording.name(name);
        if (wanted != AlarmState::Passed) return alarm + (wanted == AlarmState::Set ? " is set" : " is not set");
        const auto* lengths = wording.alarm_lengths(name);
        if (!lengths) return alarm + " has passed, which this role does not set";
        return fmt::format("{} has passed, {} of game time after it was set", alarm, fmt::join(*lengths, " or "));
    }

    Label name;
    AlarmState wanted;
    bool clear;
};

std::string hour_in_words(double hour) {
    const auto minutes = std::llround(std::clamp(hour, 0.0, 24.0) * 60);
    return fmt::format("{:02}:{:02}", minutes / 60, minutes % 60);
}

/// For the next time that the day reaches that second, or from `doubt` seconds before it to as many after.
void watch_time_of_day(const Turn& turn, std::int64_t second, std::int64_t doubt) {
    const std::int64_t now = turn.round().game_time.seconds;
    const std::int64_t until_sure = floor_mod(second + doubt - now - 1, seconds_per_day) + 1;
    turn.watch().until_game_second(now + until_sure - 2 * doubt);
}

/// Unless it is scaled, it looks only at the number of the hour, so the last hour counts whole.
struct TimeSensor final : Sense {
    TimeSensor(RoleReader& reader, Fields& fields)
        : hours(reader.range(fields, {"Period", "Two hours, from and to. It may wrap round midnight."}, {{0}, {24}},
                             true)),
          scaled(fields.boolean({"ScaleDayTimeRange", "6 means sunrise and 18 sunset. True by default."}, true)) {}

    bool matches(Turn& turn, Slot /*subject*/) const override {
        const double from = turn.value(hours.lowest), to = turn.value(hours.highest);
        watch_edges(turn, from, to);
        const Round& round = turn.round();
        const bool started = scaled ? round.scaled_time >= from / 24 : round.hour >= from;
        const bool not_over = scaled ? round.scaled_time <= to / 24 : round.hour <= to;
        return from <= to ? started && not_over : started || not_over;
    }
    void watch_edges(const Turn& turn, double from, double to) const {
        if (scaled) {
            constexpr std::int64_t doubt = 2;
            for (const double edge : {from, to}) watch_time_of_day(turn, second_at_scaled_time(edge / 24), doubt);
            return;
        }
        constexpr std::int64_t seconds_per_hour = 3600;
        for (const double edge : {std::ceil(from), std::floor(to) + 1})
            watch_time_of_day(turn, static_cast<std::int64_t>(std::clamp(edge, 0.0, 24.0)) * seconds_per_hour, 0);
    }
    [[nodiscard]] std::string words(const Wording& wording, const Json& /*source*/) const override {
        const double from = wording.value(hours.lowest), to = wording.value(hours.highest);
        if (scaled)
            return fmt::format("between {} and {}, where 06:00 means sunrise and 18:00 sunset", hour_in_words(from),
                               hour_in_words(to));
        return fmt::format("between {} and {}", hour_in_words(std::ceil(from)), hour_in_words(std::floor(to) + 1));
    }

    Range hours;
    bool scaled;
};

struct AgeSensor final : Sense {
    AgeSensor(RoleReader& reader, Fields& fields)
        : range(reader.span_range(fields, required("AgeRange", "two ISO 8601 durations of game time"))) {}

    static Instant reaches(const Turn& turn, GameSpan age) {
        return add(turn.npc().born, age.seconds, age.nanoseconds);
    }

    bool matches(Turn& turn, Slot /*subject*/) const override {
        const GameSpan age = turn.round().game_time - turn.npc().born;
        const GameSpan next_edge = age < range.lowest ? range.lowest : range.highest;
        if (age <= next_edge) turn.watch().until_game_second(reaches(turn, next_edge).seconds);
        return age >= range.lowest && age <= range.highest;
    }
    [[nodiscard]] std::string words(const Wording& /*wording*/, const Json& /*source*/) const override {
        return "its age is " + spans_in_words(range) + " of game time";
    }
    void explain_miss(const Turn& turn, Miss& miss) const override {
        const Instant from = std::min(reaches(turn, range.lowest), last_instant);
        miss.text +=
            from > turn.round().game_time ? ", which matches from " + to_string(from) : ", which it is too old for";
    }

    SpanRange range;
};

}  // namespace

void add_time_senses(SenseTypes& types) {
    types.sensors["Timer"] = sense_of<TimerSensor>();
    types.sensors["Alarm"] = sense_of<AlarmSensor>();
    types.sensors["Time"] = sense_of<TimeSensor>();
    types.sensors["Age"] = sense_of<AgeSensor>();
}

}  // namespace tickwell::detail
