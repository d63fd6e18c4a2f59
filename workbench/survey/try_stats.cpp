#include "base/text.hpp"
#include "survey/trials.hpp"

namespace tickwell::workbench {
namespace {

constexpr double longest_trial = 2 * 3600;
constexpr std::uint64_t ticks_between_checks = 300;

bool is_moving(World& world, Entity entity, StatId stat, bool upwards) {
    return std::ranges::any_of(explain_stat(world, entity, stat).rules, [&](const RuleExplanation& rule) {
        return rule.next_pulse && (rule.pulse > 0) == upwards;
    });
}

/// One trial that is under way, on a player of its own.
struct RunningTrial {
    Survey::Trial* trial;
    StatId stat;
    Entity player;
    bool fills;
};

RunningTrial start_trial(World& world, Survey::Stat& stat, bool fills, bool after_damage) {
    const StatId id = stat.type.index;
    const Entity player = world.spawn_player();
    Stats stats = world.stats(player);
    stats.put_modifier(id, "survey", {stat.raised_by});
    if (after_damage) world.actor(player).damage(0);
    // Health at its min would be death.
    stats.set(id, fills ? stats.min(id) + (id == stat::health ? 1.0F : 0.0F) : stats.max(id));
    return {&stat.trials.emplace_back(Survey::Trial{fills ? "fill" : "drain", after_damage}), id, player, fills};
}

/// Notes the value, and returns whether the trial is over.
bool look_at(World& world, const RunningTrial& running, double now) {
    const auto& [trial, stat, player, fills] = running;
    const Stats stats = world.stats(player);
    trial->curve.add(now, stats.get(stat));
    if (stats.get(stat) == (fills ? stats.max(stat) : stats.min(stat))) {
        trial->seconds = now;
        return true;
    }
    // A rule may wait for another stat, so it gets a while even with no pulse in sight.
    const double still_for = now - trial->curve.points().back().time;
    return world.clock().ticks() % ticks_between_checks == 0 && still_for >= 60 &&
           !is_moving(world, player, stat, fills);
}

// A tick has a cost for each stat of the pack, and hardly any more for another few hundred players. So many trials
// share one world. Players do not affect each other, and each trial goes as it would alone.
void try_together(const Assets& assets, std::span<Survey::Stat> stats) {
    World world{assets, {.edition = 2}};
    std::vector<RunningTrial> running;
    for (Survey::Stat& stat : stats) {
        stat.trials.reserve(4);
        for (const bool fills : {true, false})
            for (const bool after_damage : {false, true})
                running.push_back(start_trial(world, stat, fills, after_damage));
    }
    while (!running.empty()) {
        const double now = to_seconds(world.clock().now());
        if (now >= longest_trial) break;
        std::erase_if(running, [&](const RunningTrial& each) {
            const bool over = look_at(world, each, now);
            if (over) world.despawn(each.player);
            return over;
        });
        world.advance(ticks_between_checks - world.clock().ticks() % ticks_between_checks);
    }
    for (const RunningTrial& each : running) each.trial->timed_out = true;
}

}  // namespace

void try_stats(const Assets& assets, std::span<const std::string> ids, Survey& result) {
    World untouched{assets};
    const Stats fresh = untouched.stats(untouched.spawn_player());
    for (const std::string& id : ids) {
        const StatType& type = assets.stat(assets.find_stat(id).value());
        Survey::Stat& stat = result.stats.emplace_back(Survey::Stat{type});
        // With what is derived.
        stat.type.max = fresh.max(type.index);
        stat.is_attribute = assets.is_attribute(type.index);
        if (stat.type.min == stat.type.max && !stat.is_attribute) stat.raised_by = 100;
    }
    constexpr std::size_t stats_in_a_world = 64;
    for (std::size_t first = 0; first < result.stats.size(); first += stats_in_a_world)
        try_together(assets,
                     std::span{result.stats}.subspan(first, std::min(stats_in_a_world, result.stats.size() - first)));
}

std::string outcome_text(const Survey::Trial& trial) {
    if (trial.seconds) return duration_text(*trial.seconds);
    return trial.timed_out ? "over " + duration_text(longest_trial) : "never";
}

}  // namespace tickwell::workbench
