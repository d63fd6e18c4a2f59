// Simulated time, and the time of day.
#pragma once

#include <chrono>
#include <compare>
#include <cstdint>
#include <optional>
#include <string>
#include <tickwell/duration.hpp>
#include <tickwell/store.hpp>
#include <variant>

namespace tickwell {

/// A moment of game time, in UTC, from year 1 to 9999 of the proleptic Gregorian calendar.
struct Instant {
    /// Since 1970-01-01.
    std::int64_t seconds = 0;
    std::int32_t nanoseconds = 0;

    [[nodiscard]] std::chrono::year_month_day date() const;
    [[nodiscard]] std::chrono::hh_mm_ss<std::chrono::seconds> time_of_day() const;
    /// From 1.
    [[nodiscard]] int day_of_year() const;

    friend auto operator<=>(Instant, Instant) = default;
};

/// 0001-01-01T05:30:00Z.
inline constexpr Instant default_start{-62'135'577'000};

/// ISO 8601, to the second.
[[nodiscard]] std::string to_string(Instant instant);

/// How long daylight and night last in real seconds, and how many phases the moon has.
struct TimeSettings {
    std::int32_t day_seconds = 1728, night_seconds = 1152;
    std::int32_t moon_phases = 5;

    friend bool operator==(TimeSettings, TimeSettings) = default;
};

/// An event. There is one however many days were skipped.
struct MoonPhaseChanged {
    int phase;
};

struct UpdateTime {
    Instant time;

    friend bool operator==(UpdateTime, UpdateTime) = default;
};
struct UpdateTimeSettings {
    TimeSettings settings;
    bool paused;

    friend bool operator==(UpdateTimeSettings, UpdateTimeSettings) = default;
};
struct SetTimeDilation {
    double dilation;

    friend bool operator==(SetTimeDilation, SetTimeDilation) = default;
};

/// An event: what clients must be told to keep their clocks right, in the order in which to tell them.
struct TimeMessage {
    /// A player who has just joined. Empty for a message to all.
    std::optional<Entity> to;
    std::variant<UpdateTime, UpdateTimeSettings, SetTimeDilation> content;
};

/// A view of a world's two clocks: `now`, which conditions and timers read, and the game time, which the sky shows.
/// A setter that fails has changed nothing.
class Clock {
public:
    explicit Clock(Store& store);

    /// The sum of every tick's `dt`. Pausing and setting the time do not touch it.
    [[nodiscard]] Duration now() const;
    [[nodiscard]] std::uint64_t ticks() const;
    /// Ticks a second.
    [[nodiscard]] int tick_rate() const;
    [[nodiscard]] double dilation() const;
    /// Scales `dt` for every system. Valid above 0.01 and up to 4.
    Result<> set_dilation(double dilation);

    [[nodiscard]] Instant time() const;
    /// 0 to 23.
    [[nodiscard]] int hour() const;
    /// The part of the day that has passed since midnight, 0 to 1.
    [[nodiscard]] double day_progress() const;
    /// 0 to 1.
    [[nodiscard]] double sunlight() const;
    /// Day progress stretched so that sunrise is 0.25 and sunset 0.75.
    [[nodiscard]] double scaled_time() const;
    /// From 0. It changes at noon.
    [[nodiscard]] int moon_phase() const;

    /// How many ticks it takes until game time is at or past that second, if nothing sets the clock meanwhile. It is
    /// `most` if it takes longer, or the clock is paused. For World::advance.
    [[nodiscard]] std::uint64_t ticks_until(Instant time, std::uint64_t most) const;

    /// Goes forward to the next moment with this day progress, 0 to 1. It never goes back.
    Result<> set_day_time(double progress);
    /// Goes to any instant, earlier ones too.
    Result<> set_time(Instant time);

    [[nodiscard]] bool paused() const;
    /// Stops game time, and with it alarms and ages. Regeneration, effects and timers go on.
    void set_paused(bool paused);
    [[nodiscard]] TimeSettings settings() const;
    /// Overrides the gameplay config for this world. One of day and night may be 0; phases are 1 to 127.
    Result<> set_settings(TimeSettings settings);

private:
    detail::ModuleCell* module_;
};

}  // namespace tickwell
