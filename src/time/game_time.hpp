// The time of day: how real time maps to it, and what follows from it.
#pragma once

#include <tickwell/clock.hpp>

#include "core/numbers.hpp"

namespace tickwell::detail {

inline constexpr std::int64_t seconds_per_day = 86'400, sunrise_second = 17'280, sunset_second = 69'120;
inline constexpr std::int64_t nanoseconds_per_second = 1'000'000'000;
inline constexpr Instant first_instant{-62'135'596'800}, last_instant{253'402'300'799, 999'999'999};

inline std::int64_t second_of_day(Instant time) { return floor_mod(time.seconds, seconds_per_day); }
/// `nanoseconds` is 0 or more.
Instant add(Instant time, std::int64_t seconds, std::int64_t nanoseconds);
double sunlight_at(Instant time);
double scaled_time_at(Instant time);
/// The second of the day, give or take one, at which scaled time is `scaled`. It is kept within the day.
std::int64_t second_at_scaled_time(double scaled);
int moon_phase_at(Instant time, int phases);

Result<> validate(Instant time);
Result<> validate(TimeSettings settings);
Result<> validate_dilation(double dilation);
/// To the nearest flick, halves up.
Duration dilate(Duration length, double dilation);

/// Game time, kept as the real time since the last sunrise. That is a whole number of flicks plus a part of one that
/// only setting the time changes, so no error builds up; the instant is derived from it after each step.
class GameTime {
public:
    struct Position {
        /// Days from the epoch to the last sunrise.
        std::int64_t day = 0;
        std::int64_t flicks = 0;
        /// In 1/7,200,000 of a flick, the largest unit in which a game nanosecond of any day or night is whole.
        std::int64_t fraction = 0;
    };

    GameTime(Instant start, TimeSettings settings) : settings_(settings) { set(start); }

    [[nodiscard]] Instant instant() const { return instant_; }
    [[nodiscard]] const TimeSettings& settings() const { return settings_; }
    [[nodiscard]] const Position& position() const { return position_; }

    void advance(Duration dt);
    void set(Instant time);
    void set_settings(TimeSettings settings);
    /// Continues from a saved position. False, changing nothing, if these settings allow no such position.
    bool resume(const Position& position);

private:
    TimeSettings settings_;
    Position position_;
    Instant instant_;
};

}  // namespace tickwell::detail
