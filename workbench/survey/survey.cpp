#include <fmt/format.h>

#include "base/text.hpp"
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
    std::vector<Change> changes;
    for (const StatId stat : assets.stats()) {
        const StatType& type = assets.stat(stat);
        const StatExplanation why = explain_stat(world, entity, stat);
        const bool is_raised =
            std::ranges::any_of(why.modifiers, [](const auto& each) { return each.keyed.key == "survey"; });
        for (const auto& [keyed, sources] : why.modifiers) {
            if (keyed.key == "survey") continue;
            const auto& [amount, calculation, target, custom, arguments] = keyed.modifier;
            const bool on_max = target == Bound::Max;
            std::string text = on_max ? "max " : "min ";
            text += calculation == Calculation::Additive ? fmt::format("{:+}", amount) : fmt::format("x{}", amount);
            const float bound = on_max ? world.stats(entity).max(stat) : world.stats(entity).min(stat);
            if (!is_raised) text += fmt::format(": {} becomes {}", on_max ? type.max : type.min, bound);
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

Survey survey(const Assets& assets) {
    Survey result;
    try_stats(assets, assets.ids(AssetKind::Stat, false), result);
    for (const std::string& id : assets.ids(AssetKind::Item, false)) try_item(assets, id, result);
    for (const std::string& id : assets.ids(AssetKind::Effect, false)) try_effect(assets, id, result);
    for (const std::string& id : assets.ids(AssetKind::Role, false)) try_role(assets, id, result);
    return result;
}

}  // namespace tickwell::workbench
