#pragma once

#include <optional>

#include "core/ticks.hpp"
#include "ecs/store_core.hpp"
#include "pack/gameplay_config.hpp"
#include "save/section.hpp"
#include "time/game_time.hpp"

namespace tickwell::detail {

/// A world's clocks, and the messages that keep its clients' clocks right.
class TimeModule final : public Module, private Section {
public:
    explicit TimeModule(StoreCore& store);

    /// The `dt` of a tick of this length. Throws UsageError if it is negative or `now` has no room for it.
    [[nodiscard]] Duration dt_for(Duration length) const;
    void step(Duration dt);
    [[nodiscard]] std::uint64_t quiet_ticks(Duration dt, std::uint64_t most) const override;
    void skip(Duration dt, std::uint64_t count) override;
    /// How many ticks, up to `most`, leave game time before that second.
    [[nodiscard]] std::uint64_t ticks_before_second(std::int64_t second, Duration dt, std::uint64_t most) const;

    void set_time(Instant time);
    void set_settings(TimeSettings settings);
    void set_dilation(double value);
    /// Tells a player, or everyone, all about the clock.
    void greet(std::optional<Entity> player);

    void add_sections(std::vector<SectionEntry>& sections) override {
        sections.push_back({"time", this, SectionEntry::Presence::Always});
    }

    [[nodiscard]] const GameTime& game() const { return game_; }
    [[nodiscard]] int moon_phase() const { return moon_phase_; }
    [[nodiscard]] double dilation() const { return dilation_; }
    /// When what is being done happens: `now`, or the exact moment of the step that is running.
    [[nodiscard]] Duration moment() const { return due.value_or(now); }

    StoreCore& core;
    const int tick_rate;
    const Duration tick_length;
    Duration now{};
    /// Set while something runs that was due at or before `now`.
    std::optional<Duration> due;
    std::uint64_t ticks = 0;
    bool paused = false;
    /// It gets each message to all, as well as the event does.
    std::function<void(const decltype(TimeMessage::content)&)> on_broadcast;

private:
    static constexpr Duration broadcast_period = std::chrono::seconds{1};

    struct Overrides {
        std::optional<std::int32_t> day_seconds, night_seconds, moon_phases;
    };

    struct Saved;

    void save(Saving& out) const override;
    void check(Loading& in) const override;
    void restore(Loading& in, Restoring& restoring) override;
    void describe(Loading& in, SaveContents& contents) const override;

    Result<TimeSettings> configured_settings() const;
    void count_towards_broadcast(Duration time);
    void update_moon();
    void broadcast(decltype(TimeMessage::content) content) { tell(std::nullopt, content); }
    void tell(std::optional<Entity> player, decltype(TimeMessage::content) content) {
        core.emit(messages_, {player, content});
        if (!player && on_broadcast) on_broadcast(content);
    }

    Overrides overrides_;
    GameTime game_;
    double dilation_ = 1;
    int moon_phase_;
    UpdateTimeSettings last_sent_;
    Duration since_broadcast_{};
    Channel<TimeMessage>& messages_;
};

}  // namespace tickwell::detail
