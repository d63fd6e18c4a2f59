#include <fmt/format.h>
#include <fmt/ranges.h>

#include "base/text.hpp"
#include "survey/trials.hpp"

namespace tickwell::workbench {
namespace {

/// What becomes of 100 damage of each cause while the effect is active.
std::vector<Change> protection_by(const Assets& assets, const std::string& effect) {
    World world{assets, trial_options()};
    const Entity bearer = spawn_dummy(world);
    if (!world.effects(bearer).apply(effect)) return {};

    std::map<float, std::vector<std::string>> causes_by_amount;
    for (const std::string& cause : assets.ids(AssetKind::DamageCause)) {
        if (!world.combat(bearer).damage(100, cause)) return {{"damage", "none is taken"}};
        const float amount = world.upcoming_events<Hit>().back().breakdown.after_resistance;
        if (amount != 100) causes_by_amount[amount].push_back(cause);
    }
    std::vector<Change> changes;
    changes.reserve(causes_by_amount.size());
    for (const auto& [amount, causes] : causes_by_amount)
        changes.push_back({"damage", fmt::format("100 of {} becomes {}", fmt::join(causes, ", "), rounded(amount))});
    return changes;
}

}  // namespace

void try_effect(const Assets& assets, const std::string& id, Survey& result) {
    World world{assets, trial_options()};
    const Entity player = world.spawn_player();
    if (!world.effects(player).apply(id)) {
        result.influences.push_back(
            {"effect", id, "never on a fresh player", "", "its ApplyConditions refuse it", assumptions(world)});
        return;
    }
    const std::optional<Duration> lasts = world.effects(player).active()[0].time_left;
    const std::string when = lasts ? "for " + duration_text(to_seconds(*lasts)) : "until removed";

    std::vector<Change> changes = standing_changes(world, player);
    Aftermath aftermath{world, {player}};
    aftermath.run_to_the_end();
    std::ranges::copy(aftermath.pulses(player), std::back_inserter(changes));
    std::ranges::copy(protection_by(assets, id), std::back_inserter(changes));

    const Survey::Gaps gaps = assumptions(world);
    for (const auto& [stat, text] : changes) result.influences.push_back({"effect", id, when, stat, text, gaps});
    if (changes.empty() && !gaps.empty()) result.untried.push_back({id, gaps});
    if (changes.empty() && gaps.empty()) result.inert.push_back(id);
}

}  // namespace tickwell::workbench
