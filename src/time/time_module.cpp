#include "time/time_module.hpp"

namespace tickwell::detail {

TimeModule::TimeModule(StoreCore& store)
    : core(store),
      tick_rate(core.store.resource<Setup>().options.tick_rate),
      tick_length((Duration::period::den + tick_rate / 2) / tick_rate),
      overrides_{
          core.store.resource<Setup>().options.day_seconds, core.store.resource<Setup>().options.night_seconds, {}},
      game_(core.store.resource<Setup>().options.start, configured_settings().value()),
      moon_phase_(moon_phase_at(game_.instant(), game_.settings().moon_phases)),
      last_sent_{game_.settings(), false},
      messages_(core.channel<TimeMessage>()) {}

Result<TimeSettings> TimeModule::configured_settings() const {
    const TimeSettings& config = core.store.resource<Setup>().config.time;
    const TimeSettings settings{overrides_.day_seconds.value_or(config.day_seconds),
                                overrides_.night_seconds.value_or(config.night_seconds),
                                overrides_.moon_phases.value_or(config.moon_phases)};
    if (const auto valid = validate(settings); !valid) return tl::unexpected{valid.error()};
    return settings;
}

Duration TimeModule::dt_for(Duration length) const {
    if (length < Duration::zero()) throw UsageError("a tick's length cannot be negative");
    if (length > max_duration / 4 || dilate(length, dilation_) > max_duration - now)
        throw UsageError("this tick would take `now` past max_duration");
    return dilate(length, dilation_);
}

void TimeModule::step(Duration dt) {
    now += dt;
    ++ticks;
    if (const UpdateTimeSettings current{game_.settings(), paused}; current != last_sent_) {
        broadcast(current);
        if (std::exchange(last_sent_, current).paused != paused) broadcast(UpdateTime{game_.instant()});
    }
    if (!paused) {
        const auto half_day = [this] { return floor_div(game_.instant().seconds, seconds_per_day / 2); };
        const std::int64_t before = half_day();
        game_.advance(dt);
        if (half_day() != before) update_moon();
    }
    count_towards_broadcast(dt);
}

std::uint64_t TimeModule::quiet_ticks(Duration dt, std::uint64_t most) const {
    if (UpdateTimeSettings{game_.settings(), paused} != last_sent_) return 0;
    // The moon may turn at noon and at midnight, and the clock stops in its last second.
    constexpr std::int64_t half_day = seconds_per_day / 2;
    const std::int64_t next_half = (floor_div(game_.instant().seconds, half_day) + 1) * half_day;
    return ticks_before_second(std::min(next_half, last_instant.seconds), dt,
                               ticks_before(max_duration - now, dt, most));
}

void TimeModule::skip(Duration dt, std::uint64_t count) {
    now += times(dt, count);
    ticks += count;
    while (count > 0) {
        const std::uint64_t to_next_message = ticks_before(broadcast_period - since_broadcast_, dt, count) + 1;
        const std::uint64_t taken = std::min(count, to_next_message);
        if (!paused) game_.advance(times(dt, taken));
        count_towards_broadcast(times(dt, taken));
        count -= taken;
    }
}

std::uint64_t TimeModule::ticks_before_second(std::int64_t second, Duration dt, std::uint64_t most) const {
    if (game_.instant().seconds >= second) return 0;
    const auto stays_before = [&](std::uint64_t count) {
        GameTime ahead = game_;
        ahead.advance(times(dt, count));
        return ahead.instant().seconds < second;
    };
    if (paused || most == 0 || stays_before(most)) return most;
    // Day and night pass at different rates, so the clock is asked and not inverted.
    std::uint64_t enough = 0, too_many = most;
    while (too_many - enough > 1) {
        const std::uint64_t middle = enough + (too_many - enough) / 2;
        (stays_before(middle) ? enough : too_many) = middle;
    }
    return enough;
}

void TimeModule::count_towards_broadcast(Duration time) {
    since_broadcast_ += time;
    if (since_broadcast_ < broadcast_period) return;
    since_broadcast_ = {};
    if (!paused) broadcast(UpdateTime{game_.instant()});
}

void TimeModule::update_moon() {
    const int phase = moon_phase_at(game_.instant(), game_.settings().moon_phases);
    if (std::exchange(moon_phase_, phase) != phase) core.store.emit(MoonPhaseChanged{phase});
}

void TimeModule::set_time(Instant time) {
    game_.set(time);
    update_moon();
    broadcast(UpdateTime{time});
}

void TimeModule::set_settings(TimeSettings settings) {
    overrides_ = {settings.day_seconds, settings.night_seconds, settings.moon_phases};
    game_.set_settings(settings);
    update_moon();
}

void TimeModule::set_dilation(double value) {
    dilation_ = value;
    broadcast(SetTimeDilation{value});
}

void TimeModule::greet(std::optional<Entity> player) {
    tell(player, SetTimeDilation{dilation_});
    tell(player, UpdateTimeSettings{game_.settings(), paused});
    tell(player, UpdateTime{game_.instant()});
}

}  // namespace tickwell::detail
