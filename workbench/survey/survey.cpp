#include "survey/survey.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <tickwell/tickwell.hpp>

#include "base/text.hpp"

namespace tickwell::workbench {
namespace {

constexpr double longest_trial = 2 * 3600, longest_effect = 60;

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
    return world.clock().ticks() % 300 == 0 && still_for >= 60 && !is_moving(world, player, stat, fills);
}

// A tick has a cost for each stat of the pack, and hardly any more for another few hundred players. So many trials
// share one world. Players do not affect each other, and each trial goes as it would alone.
void try_stats(const Assets& assets, std::span<Survey::Stat> stats) {
    World world{assets};
    std::vector<RunningTrial> running;
    for (Survey::Stat& stat : stats) {
        stat.trials.reserve(4);
        for (const bool fills : {true, false})
            for (const bool after_damage : {false, true})
                running.push_back(start_trial(world, stat, fills, after_damage));
    }
    for (double now = 0; now < longest_trial && !running.empty(); now = to_seconds(world.clock().now())) {
        std::erase_if(running, [&](const RunningTrial& each) {
            const bool over = look_at(world, each, now);
            if (over) world.despawn(each.player);
            return over;
        });
        world.tick();
    }
    for (const RunningTrial& each : running) each.trial->timed_out = true;
}

void add_bound_changes(World& world, Entity player, Survey::Influence influence, Survey& result) {
    const Assets assets = world.assets();
    for (const StatId stat : assets.stats()) {
        const StatType& type = assets.stat(stat);
        influence.stat = type.id;
        const auto add = [&](std::string change) {
            result.influences.emplace_back(influence).change = std::move(change);
        };
        const StatExplanation why = explain_stat(world, player, stat);
        for (const auto& [keyed, sources] : why.modifiers) {
            const auto& [amount, calculation, target, custom, arguments] = keyed.modifier;
            const bool on_max = target == Bound::Max;
            add(fmt::format(
                "{} {}: {} becomes {}", on_max ? "max" : "min",
                calculation == Calculation::Additive ? fmt::format("{:+}", amount) : fmt::format("x{}", amount),
                on_max ? type.max : type.min, on_max ? world.stats(player).max(stat) : world.stats(player).min(stat)));
        }
        for (const RuleExplanation& rule : why.rules)
            if (!rule.item.empty())
                add(fmt::format("{:+} every {}, while its conditions hold", rule.pulse,
                                duration_text(to_seconds(rule.interval))));
    }
}

void try_item(World& world, const std::string& id, Survey& result) {
    for (std::size_t index = 0; index < gear_slot_names.size(); ++index) {
        const auto place = static_cast<GearSlot>(index);
        const std::string when =
            (place < GearSlot::Weapon ? "on the " : "as a ") + lower_case(gear_slot_names.at(index));
        const Entity player = world.spawn_player();
        if (world.gear(player).equip(place, id)) {
            world.gear(player).recalculate();
            add_bound_changes(world, player, {"item", id, when, {}, {}}, result);
        }
        world.despawn(player);
    }
}

void try_effect(const Assets& assets, const std::string& id, Survey& result) {
    World world{assets, {.journal = true}};
    const Entity player = world.spawn_player();
    if (!world.effects(player).apply(id)) {
        result.influences.push_back({"effect", id, "never on a fresh player", "", "its ApplyConditions refuse it"});
        return;
    }
    const std::optional<Duration> lasts = world.effects(player).active()[0].time_left;
    const std::string when = lasts ? "for " + duration_text(to_seconds(*lasts)) : "until removed";
    world.gear(player).recalculate();
    add_bound_changes(world, player, {"effect", id, when, {}, {}}, result);

    std::map<StatId, std::pair<double, std::uint64_t>> totals;
    while (world.effects(player).has(id) && to_seconds(world.clock().now()) < longest_effect) {
        world.tick();
        // A chain's writes are Self's, and regeneration's are Sets.
        for (const JournalEntry& entry : world.events<JournalEntry>())
            if (entry.operation == Operation::Add && entry.predictable != Predictable::Self && entry.operand != 0)
                totals[entry.stat] = {totals[entry.stat].first + entry.operand, totals[entry.stat].second + 1};
        world.stats(player).maximize(stat::health);
    }
    for (const auto& [stat, total] : totals)
        result.influences.push_back({"effect", id, when, assets.stat(stat).id,
                                     fmt::format("{:+.6g} in {}{}", total.first, counted(total.second, "pulse"),
                                                 world.effects(player).has(id) ? " in its first minute" : "")});
}

void try_role(World& world, const std::string& id, Survey& result) {
    const Result<Entity> npc = world.spawn_npc(id);
    if (!npc) return;
    const NpcExplanation why = explain_npc(world, *npc);
    result.roles.push_back({id, why.missing_template, world.stats(*npc).max(stat::health)});
    for (const ChangeExplanation& action : why.role_changes) {
        std::string when;
        for (const Cause& cause : action.waiting_for) when += (when.empty() ? "" : "; ") + cause.text;
        result.role_changes.push_back({id, world.assets().find(AssetKind::Role, action.to).value_or(action.to), when});
    }
    world.despawn(*npc);
}

}  // namespace

Survey survey(const Assets& assets) {
    Survey result;
    const auto own = [&](AssetKind kind) { return assets.ids(kind, false); };
    for (const std::string& id : own(AssetKind::Stat)) {
        const StatType& type = assets.stat(assets.find_stat(id).value());
        result.stats.push_back({type, type.min == type.max ? 100.0F : 0.0F});
    }
    constexpr std::size_t stats_in_a_world = 64;
    for (std::size_t first = 0; first < result.stats.size(); first += stats_in_a_world)
        try_stats(assets,
                  std::span{result.stats}.subspan(first, std::min(stats_in_a_world, result.stats.size() - first)));
    World world{assets};
    for (const std::string& id : own(AssetKind::Item)) try_item(world, id, result);
    for (const std::string& id : own(AssetKind::Effect)) try_effect(assets, id, result);
    for (const std::string& id : own(AssetKind::Role)) try_role(world, id, result);
    return result;
}

std::string outcome_text(const Survey::Trial& trial) {
    if (trial.seconds) return duration_text(*trial.seconds);
    return trial.timed_out ? "over " + duration_text(longest_trial) : "never";
}

}  // namespace tickwell::workbench
