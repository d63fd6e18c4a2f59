#include "time/time_module.hpp"

namespace tickwell::detail {

struct TimeModule::Saved {
    Duration now;
    std::uint64_t ticks;
    bool paused;
    double dilation;
    Overrides overrides;
    TimeSettings settings;
    Instant instant;
    GameTime::Position position;
    UpdateTimeSettings last_sent;
    Duration since_broadcast;

    void fields(auto& io) {
        io(now, ticks, paused, dilation, overrides.day_seconds, overrides.night_seconds, overrides.moon_phases);
        for (TimeSettings* each : {&settings, &last_sent.settings})
            io(each->day_seconds, each->night_seconds, each->moon_phases);
        io(instant.seconds, instant.nanoseconds, position.day, position.flicks, position.fraction, last_sent.paused,
           since_broadcast);
    }
};

void TimeModule::save(Saving& out) const {
    if (out.whole_world)
        out(Saved{now, ticks, paused, dilation_, overrides_, game_.settings(), game_.instant(), game_.position(),
                  last_sent_, since_broadcast_});
}

void TimeModule::check(Loading& in) const {
    if (!in.whole_world) return;
    const auto saved = in.read<Saved>();
    require_sound(saved.now >= Duration::zero() && validate(saved.instant) && validate(saved.settings) &&
                      validate_dilation(saved.dilation),
                  "its clock is out of range");
}

void TimeModule::describe(Loading& in, SaveContents& contents) const {
    if (!in.whole_world) return;
    const auto saved = in.read<Saved>();
    std::tie(contents.ticks, contents.now, contents.time) = std::tie(saved.ticks, saved.now, saved.instant);
}

void TimeModule::restore(Loading& in, Restoring& restoring) {
    if (!in.whole_world) return;
    const auto saved = in.read<Saved>();

    std::tie(now, ticks, paused, dilation_, overrides_) =
        std::tie(saved.now, saved.ticks, saved.paused, saved.dilation, saved.overrides);
    std::tie(last_sent_, since_broadcast_) = std::tie(saved.last_sent, saved.since_broadcast);
    game_ = GameTime{saved.instant, saved.settings};
    game_.resume(saved.position);
    moon_phase_ = moon_phase_at(saved.instant, saved.settings.moon_phases);
    // A changed config and an override could leave no time at all for a day.
    if (const Result<TimeSettings> settings = configured_settings()) game_.set_settings(*settings);
    update_moon();
    if (!restoring.reloading()) greet(std::nullopt);
}

}  // namespace tickwell::detail
