#include <tickwell/clock.hpp>

#include "save/recorded_calls.hpp"
#include "time/time_module.hpp"

namespace tickwell {

using detail::TimeModule;
using detail::to_write;

Clock::Clock(Store& store) : module_(&detail::StoreCore::of(store).cell<TimeModule>()) {}

Duration Clock::now() const { return module_->as<TimeModule>().now; }
std::uint64_t Clock::ticks() const { return module_->as<TimeModule>().ticks; }
int Clock::tick_rate() const { return module_->as<TimeModule>().tick_rate; }
double Clock::dilation() const { return module_->as<TimeModule>().dilation(); }
Instant Clock::time() const { return module_->as<TimeModule>().game().instant(); }
int Clock::hour() const { return static_cast<int>(time().time_of_day().hours().count()); }
double Clock::day_progress() const {
    return static_cast<double>(detail::second_of_day(time())) / detail::seconds_per_day;
}
double Clock::sunlight() const { return detail::sunlight_at(time()); }
double Clock::scaled_time() const { return detail::scaled_time_at(time()); }
int Clock::moon_phase() const { return module_->as<TimeModule>().moon_phase(); }
bool Clock::paused() const { return module_->as<TimeModule>().paused; }
TimeSettings Clock::settings() const { return module_->as<TimeModule>().game().settings(); }

std::uint64_t Clock::ticks_until(Instant time, std::uint64_t most) const {
    const TimeModule& module = module_->as<TimeModule>();
    if (module.game().instant().seconds >= time.seconds) return 0;
    const Duration dt = detail::dilate(module.tick_length, module.dilation());
    const std::uint64_t before =
        module.ticks_before_second(time.seconds, dt, detail::ticks_before(max_duration, dt, most));
    return std::min(before + 1, most);
}

void Clock::set_paused(bool paused) {
    if (is_recorded(module_)) return recorded<&Clock::set_paused>(module_, *this, {}, paused);
    to_write<TimeModule>(module_).paused = paused;
}

Result<> Clock::set_dilation(double dilation) {
    if (is_recorded(module_)) return recorded<&Clock::set_dilation>(module_, *this, {}, dilation);
    auto valid = detail::validate_dilation(dilation);
    if (valid) to_write<TimeModule>(module_).set_dilation(dilation);
    return valid;
}

Result<> Clock::set_time(Instant time) {
    if (is_recorded(module_)) return recorded<&Clock::set_time>(module_, *this, {}, time);
    auto valid = detail::validate(time);
    if (valid) to_write<TimeModule>(module_).set_time(time);
    return valid;
}

Result<> Clock::set_settings(TimeSettings settings) {
    if (is_recorded(module_)) return recorded<&Clock::set_settings>(module_, *this, {}, settings);
    auto valid = detail::validate(settings);
    if (valid) to_write<TimeModule>(module_).set_settings(settings);
    return valid;
}

Result<> Clock::set_day_time(double progress) {
    if (std::isnan(progress) || progress < 0 || progress > 1)
        return detail::failure("bad-value", "a time of day is from 0 to 1");
    const Instant present = time();
    const Instant today =
        detail::add({present.seconds - detail::second_of_day(present)}, 0,
                    std::llround(progress * (detail::seconds_per_day * detail::nanoseconds_per_second)));
    return set_time(today < present ? detail::add(today, detail::seconds_per_day, 0) : today);
}

}  // namespace tickwell
