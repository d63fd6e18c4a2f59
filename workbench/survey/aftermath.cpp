#include <fmt/format.h>

#include "base/text.hpp"
#include "survey/trials.hpp"

namespace tickwell::workbench {

void Aftermath::read_tick() {
    const Duration now = world_.clock().now();
    bool has_pulsed = false;
    for (const JournalEntry& entry : world_.events<JournalEntry>()) {
        // A chain's writes are Self's, and regeneration's are Sets.
        if (entry.operation != Operation::Add || entry.predictable != Predictable::All || entry.operand == 0) continue;
        Total& total = totals_[{entry.entity.index, entry.stat}];
        total = {total.amount + entry.operand, total.pulses + 1};
        has_pulsed = true;
    }
    for (const Hit& hit : world_.events<Hit>()) {
        if (hit.origin != DamageOrigin::Effect) continue;
        Total& total = totals_[{hit.target.index, stat::health}];
        total = {total.amount - hit.amount, total.pulses + (hit.first ? 1 : 0)};
        has_pulsed = true;
    }
    if (!has_pulsed) return;
    if (last_pulse_) shortest_gap_ = std::min(shortest_gap_, now - *last_pulse_);
    last_pulse_ = now;
}

std::optional<Duration> Aftermath::time_to_next_end() const {
    std::optional<Duration> soonest;
    for (const Entity bearer : bearers_)
        for (const ActiveEffect& effect : world_.effects(bearer).active())
            if (effect.time_left) soonest = std::min(soonest.value_or(max_duration), *effect.time_left);
    return soonest;
}

bool Aftermath::has_effects() const {
    return std::ranges::any_of(bearers_, [&](Entity bearer) { return !world_.effects(bearer).active().empty(); });
}

// An effect pulses at most once in a tick. But as long as no tick is longer than the time between its pulses, it
// pulses just as often, so an effect that lasts for hours needs few ticks.
void Aftermath::run_to_the_end(const std::function<void()>& after_tick) {
    constexpr Duration usual_tick = Duration{std::chrono::seconds{1}} / 30,
                       trial_of_the_endless = std::chrono::minutes{1};
    constexpr int most_ticks = 200'000;
    const Duration start = world_.clock().now();
    for (int tick = 0; tick < most_ticks && has_effects(); ++tick) {
        const Duration elapsed = world_.clock().now() - start;
        const Duration left = time_to_next_end().value_or(trial_of_the_endless - elapsed);
        if (left <= Duration{} && !time_to_next_end()) return;

        const Duration safe_length = std::min({shortest_gap_ / 2, elapsed / 2, left});
        world_.tick(std::max(usual_tick, safe_length));
        read_tick();
        if (after_tick) after_tick();
        for (const Entity bearer : bearers_)
            if (world_.actor(bearer).alive()) world_.stats(bearer).maximize(stat::health);
    }
}

std::vector<Change> Aftermath::pulses(Entity bearer) const {
    std::string ending;
    if (!world_.actor(bearer).alive())
        ending = ", which kills";
    else if (!world_.effects(bearer).active().empty())
        ending = " in its first " + duration_text(to_seconds(world_.clock().now()));

    std::vector<Change> changes;
    for (const auto& [key, total] : totals_)
        if (key.first == bearer.index)
            changes.push_back({world_.assets().stat(key.second).id,
                               fmt::format("{:+.6g} in {}{}", total.amount, counted(total.pulses, "pulse"), ending)});
    return changes;
}

}  // namespace tickwell::workbench
