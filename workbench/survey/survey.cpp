#include <fmt/format.h>

#include "base/text.hpp"
#include "report/assumed.hpp"
#include "survey/trials.hpp"

namespace tickwell::workbench {

Entity spawn_dummy(World& world) {
    const Entity dummy = world.spawn_player();
    world.actor(dummy).set_position({1e6, 0, 0});
    world.stats(dummy).put_modifier(stat::health, "survey", {1e6});
    world.stats(dummy).maximize(stat::health);
    return dummy;
}

std::vector<Change> standing_changes(const World& world, Entity entity) {
    const Assets assets = world.assets();
    World untouched{assets};
    const Stats fresh = untouched.stats(untouched.spawn_player()), stats = world.stats(entity);
    using Reading = float (Stats::*)(StatId) const;

    std::vector<Change> changes;
    for (const StatId stat : assets.stats()) {
        const StatType& type = assets.stat(stat);
        const StatExplanation why = explain_stat(world, entity, stat);
        const bool is_raised =
            std::ranges::any_of(why.modifiers, [](const auto& each) { return each.keyed.key == "survey"; });
        const auto outcome = [&](Reading read) {
            return fmt::format(": {} becomes {}", (fresh.*read)(stat), (stats.*read)(stat));
        };
        const Reading derived = assets.is_attribute(stat) ? &Stats::get : &Stats::max;
        if (why.modifiers.empty() && !why.derived.empty() && (fresh.*derived)(stat) != (stats.*derived)(stat))
            changes.push_back({type.id, (assets.is_attribute(stat) ? "derived" : "derived max") + outcome(derived)});
        for (const auto& [keyed, sources] : why.modifiers) {
            if (keyed.key == "survey") continue;
            const auto& [amount, calculation, target, custom, arguments] = keyed.modifier;
            const bool on_max = target == Bound::Max;
            const bool on_value = assets.is_attribute(stat);
            const std::string change =
                calculation == Calculation::Additive ? fmt::format("{:+}", amount) : fmt::format("x{}", amount);
            std::string text = on_value ? change : (on_max ? "max " : "min ") + change;
            if (!is_raised) text += outcome(on_max ? derived : &Stats::min);
            changes.push_back({type.id, text});
        }
        for (const RuleExplanation& rule : why.rules)
            if (!rule.item.empty())
                changes.push_back({type.id, fmt::format("{:+} every {}, while its conditions hold", rule.pulse,
                                                        duration_text(to_seconds(rule.interval)))});
    }
    return changes;
}

std::string changes_text(const std::vector<Change>& changes) {
    std::string all;
    for (const auto& [stat, text] : changes) all += fmt::format("{}{} {}", all.empty() ? "" : "; ", stat, text);
    return all;
}

Survey survey(const Assets& assets, const std::function<void(std::size_t done, std::size_t total)>& progress) {
    const std::array trials{std::pair{assets.ids(AssetKind::Item, false), &try_item},
                            std::pair{assets.ids(AssetKind::Effect, false), &try_effect},
                            std::pair{assets.ids(AssetKind::Role, false), &try_role}};
    std::size_t done = 0, total = 0;
    for (const auto& [ids, trial] : trials) total += ids.size();

    Survey result;
    try_stats(assets, assets.ids(AssetKind::Stat, false), result);
    for (const auto& [ids, trial] : trials)
        for (const std::string& id : ids) {
            if (progress) progress(done++, total);
            trial(assets, id, result);
        }
    result.broken = left_out_assets(assets);
    return result;
}

}  // namespace tickwell::workbench
