#include "time/game_time.hpp"

#include <fmt/format.h>

#include <numbers>

#include "core/text.hpp"

namespace tickwell {

std::chrono::year_month_day Instant::date() const {
    return std::chrono::sys_days{std::chrono::days{detail::floor_div(seconds, detail::seconds_per_day)}};
}

std::chrono::hh_mm_ss<std::chrono::seconds> Instant::time_of_day() const {
    return std::chrono::hh_mm_ss{std::chrono::seconds{detail::second_of_day(*this)}};
}

int Instant::day_of_year() const {
    const auto today = date();
    return static_cast<int>((std::chrono::sys_days{today} - std::chrono::sys_days{today.year() / 1 / 1}).count()) + 1;
}

std::string to_string(Instant instant) {
    const auto date = instant.date();
    const auto time = instant.time_of_day();
    return fmt::format("{:04}-{:02}-{:02}T{:02}:{:02}:{:02}Z", int{date.year()}, unsigned{date.month()},
                       unsigned{date.day()}, time.hours().count(), time.minutes().count(), time.seconds().count());
}

namespace detail {
namespace {

constexpr std::int64_t daylight_seconds = sunset_second - sunrise_second;
constexpr std::int64_t flicks_per_second = Duration::period::den;
constexpr std::int64_t fractions_per_flick = 7'200'000;
// The fractions in one game nanosecond, per real second that daylight or night lasts.
constexpr std::int64_t day_weight = 98, night_weight = 147;
static_assert(day_weight * daylight_seconds * nanoseconds_per_second == flicks_per_second * fractions_per_flick);
static_assert(night_weight * (seconds_per_day - daylight_seconds) * nanoseconds_per_second ==
              flicks_per_second * fractions_per_flick);

struct Quotient {
    std::int64_t whole, remainder;
};

/// (value * factor + extra) / divisor, without the product, which may pass 64 bits.
Quotient scale(std::int64_t value, std::int64_t factor, std::int64_t extra, std::int64_t divisor) {
    const std::int64_t rest = value % divisor * factor + extra;
    return {value / divisor * factor + rest / divisor, rest % divisor};
}

}  // namespace

Instant add(Instant time, std::int64_t seconds, std::int64_t nanoseconds) {
    nanoseconds += time.nanoseconds;
    return {time.seconds + seconds + nanoseconds / nanoseconds_per_second,
            static_cast<std::int32_t>(nanoseconds % nanoseconds_per_second)};
}

double sunlight_at(Instant time) {
    const double turn = static_cast<double>(second_of_day(time) - sunrise_second) / seconds_per_day;
    return std::clamp(std::sin(2 * std::numbers::pi * turn) + 0.2, 0.0, 1.0);
}

double scaled_time_at(Instant time) {
    const auto second = static_cast<double>(second_of_day(time));
    if (second < sunrise_second) return 0.25 * second / sunrise_second;
    if (second < sunset_second) return 0.25 + 0.5 * (second - sunrise_second) / daylight_seconds;
    return 0.75 + 0.25 * (second - sunset_second) / (seconds_per_day - sunset_second);
}

std::int64_t second_at_scaled_time(double scaled) {
    const double morning = std::clamp(scaled, 0.0, 0.25) * 4 * sunrise_second;
    const double day = std::clamp(scaled - 0.25, 0.0, 0.5) * 2 * daylight_seconds;
    const double evening = std::clamp(scaled - 0.75, 0.0, 0.25) * 4 * (seconds_per_day - sunset_second);
    return std::llround(morning + day + evening);
}

int moon_phase_at(Instant time, int phases) {
    const int before_noon = second_of_day(time) < seconds_per_day / 2 ? 1 : 0;
    return static_cast<int>(floor_mod(time.day_of_year() - 1 - before_noon, phases));
}

Result<> validate(Instant time) {
    if (time < first_instant || time > last_instant || time.nanoseconds < 0 ||
        time.nanoseconds >= nanoseconds_per_second)
        return failure("bad-value", "game time runs from the year 1 to the year 9999");
    return {};
}

Result<> validate(TimeSettings settings) {
    if (settings.day_seconds < 0 || settings.night_seconds < 0 ||
        (settings.day_seconds == 0 && settings.night_seconds == 0))
        return failure("bad-value", "day and night last 0 or more seconds, and not both 0");
    if (settings.moon_phases < 1 || settings.moon_phases > 127)
        return failure("bad-value", "the moon has 1 to 127 phases");
    return {};
}

Result<> validate_dilation(double dilation) {
    if (dilation > 0.01 && dilation <= 4) return {};
    return failure("bad-value", fmt::format("dilation must be above 0.01 and at most 4, not {}", dilation));
}

Duration dilate(Duration length, double dilation) {
    return dilation == 1 ? length : Duration{std::llround(static_cast<double>(length.count()) * dilation)};
}

void GameTime::set(Instant time) {
    instant_ = time;
    const std::int64_t second = floor_mod(time.seconds - sunrise_second, seconds_per_day);
    const bool night = second >= daylight_seconds;
    const std::int64_t nanoseconds =
        (second - (night ? daylight_seconds : 0)) * nanoseconds_per_second + time.nanoseconds;
    const std::int64_t weight = night ? night_weight * settings_.night_seconds : day_weight * settings_.day_seconds;
    const auto [flicks, fraction] = scale(nanoseconds, weight, 0, fractions_per_flick);
    position_ = {floor_div(time.seconds - sunrise_second, seconds_per_day),
                 flicks + (night ? settings_.day_seconds * flicks_per_second : 0), fraction};
}

void GameTime::set_settings(TimeSettings settings) {
    const TimeSettings before = std::exchange(settings_, settings);
    if (before.day_seconds != settings.day_seconds || before.night_seconds != settings.night_seconds) set(instant_);
}

void GameTime::advance(Duration dt) {
    const std::int64_t daylight = settings_.day_seconds * flicks_per_second;
    const std::int64_t cycle = daylight + settings_.night_seconds * flicks_per_second;
    position_.flicks += dt.count();
    if (position_.flicks >= cycle) {
        position_.day += position_.flicks / cycle;
        position_.flicks %= cycle;
    }
    // A part that lasts 0 seconds is never chosen here, so it passes in no time and nothing divides by 0.
    const bool night = position_.flicks >= daylight;
    const std::int64_t weight = night ? night_weight * settings_.night_seconds : day_weight * settings_.day_seconds;
    const std::int64_t nanoseconds =
        scale(position_.flicks - (night ? daylight : 0), fractions_per_flick, position_.fraction, weight).whole;
    instant_ = add({position_.day * seconds_per_day}, night ? sunset_second : sunrise_second, nanoseconds);
    if (instant_ > last_instant) set(last_instant);
}

bool GameTime::resume(const Position& position) {
    const std::int64_t cycle = (std::int64_t{settings_.day_seconds} + settings_.night_seconds) * flicks_per_second;
    if (position.day != position_.day || position.flicks < 0 || position.flicks > cycle || position.fraction < 0 ||
        position.fraction >= fractions_per_flick)
        return false;
    position_ = position;
    return true;
}

}  // namespace detail
}  // namespace tickwell
