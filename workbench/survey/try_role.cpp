#include <fmt/format.h>
#include <fmt/ranges.h>

#include "base/text.hpp"
#include "commands/why.hpp"
#include "report/assumed.hpp"
#include "report/ledger.hpp"
#include "survey/trials.hpp"

namespace tickwell::workbench {
namespace {

/// Attacks in each tick in which it may, as an action that is always reached would.
std::vector<Beat> attack_beats(World& world, Entity npc, std::size_t index, Entity dummy) {
    constexpr std::size_t attacks = 13;
    constexpr Duration longest_beat = std::chrono::minutes{2};
    std::vector<Beat> beats;
    while (world.contains(npc) && beats.size() < attacks) {
        const Result<> began = world.npc(npc).attack(index, dummy);
        if (began) beats.emplace_back();
        const bool can_wait = began || began.error().code == "busy" || began.error().code == "cooling-down";
        if (!can_wait || (beats.empty() ? world.clock().now() : beats.back().length) > longest_beat) break;

        const Duration before = world.clock().now();
        world.stats(dummy).maximize(stat::health);
        world.tick();
        if (beats.empty()) continue;
        beats.back().length += world.clock().now() - before;
        for (const Hit& hit : world.events<Hit>())
            if (hit.target == dummy && hit.source == npc) beats.back().damage[std::string{hit.cause}] += hit.amount;
    }
    // The last was cut short.
    if (beats.size() > 1)
        beats.pop_back();
    else if (!beats.empty())
        beats[0].length = {};
    return beats;
}

/// What the world assumes with the attacks, and not without them.
Survey::Gaps gaps_of_attacking(const World& world, const std::string& role) {
    World idle{world.assets(), trial_options()};
    idle.spawn_npc(role).value();
    spawn_dummy(idle);
    while (idle.clock().ticks() < world.clock().ticks()) idle.advance(world.clock().ticks() - idle.clock().ticks());

    Survey::Gaps gaps = assumptions(world);
    const Survey::Gaps anyway = assumptions(idle);
    std::erase_if(gaps, [&](const Assumption& gap) {
        return std::ranges::any_of(
            anyway, [&](const Assumption& other) { return other.text == gap.text && other.count >= gap.count; });
    });
    return gaps;
}

Survey::Move try_attack(const Assets& assets, const std::string& role, std::size_t index,
                        const AttackExplanation& attack) {
    World world{assets, trial_options()};
    const Entity npc = world.spawn_npc(role).value(), dummy = spawn_dummy(world);
    const bool has_id = attack.root && !attack.root->id.empty();
    Survey::Move move{role, has_id ? attack.root->id : "line " + std::to_string(attack.where.line)};
    describe_rhythm(assets, attack_beats(world, npc, index, dummy), move);
    move.gaps = gaps_of_attacking(world, role);

    const double mean_pause = to_seconds(attack.shortest_pause + attack.longest_pause) / 2;
    if (move.period) move.period = std::max(*move.period, mean_pause);
    if (!attack.root || !untimed_steps(*attack.root, move.gaps).empty()) move.period.reset();

    std::vector<std::string> parts;
    if (attack.longest_pause > Duration{})
        parts.push_back(attack.shortest_pause == attack.longest_pause
                            ? "pauses " + seconds_text(attack.longest_pause)
                            : fmt::format("pauses {} to {}", seconds_text(attack.shortest_pause),
                                          seconds_text(attack.longest_pause)));
    if (attack.root && !attack.root->effects.empty())
        parts.push_back(fmt::format("may apply {}", fmt::join(attack.root->effects, ", ")));
    if (!world.contains(npc)) parts.emplace_back("its role ended during the trial");
    move.does = fmt::to_string(fmt::join(parts, "; "));
    return move;
}

void try_attacks(const Assets& assets, const std::string& role, const NpcExplanation& why,
                 const Survey::Gaps& role_gaps, Survey& result) {
    const auto first_row = std::ssize(result.attacks);
    Survey::Gaps gaps = role_gaps;
    bool ran_all = !why.attacks.empty();
    for (std::size_t index = 0; index < why.attacks.size(); ++index) {
        Survey::Move move = try_attack(assets, role, index, why.attacks[index]);
        if (!move.period) gaps.insert(gaps.end(), move.gaps.begin(), move.gaps.end());
        ran_all &= move.period.has_value();
        // A role often has one attack in many of its states.
        const auto is_twin = [&](const Survey::Move& other) {
            return std::tie(other.name, other.blows, other.period, other.does) ==
                   std::tie(move.name, move.blows, move.period, move.does);
        };
        if (std::none_of(result.attacks.begin() + first_row, result.attacks.end(), is_twin))
            result.attacks.push_back(std::move(move));
    }

    Survey::Move written = move_of_vars(role, "its vars, not run", why.vars);
    written.gaps = gaps;
    if (!ran_all && !gaps.empty() && (!written.blows.empty() || !written.does.empty()))
        result.attacks.push_back(written);
}

std::string root_named_by(const Node& parameter) try {
    return "names " + parameter.text();
} catch (const std::exception&) {
    // It is not text, so only the missing template knows what it means.
    return "";
}

}  // namespace

void try_role(const Assets& assets, const std::string& id, Survey& result) {
    World world{assets, trial_options()};
    const Result<Entity> npc = world.spawn_npc(id);
    if (!npc) return result.templates.push_back(id);
    const NpcExplanation why = explain_npc(world, *npc);
    result.roles.push_back({id, why.missing_template, world.stats(*npc).max(stat::health), why.missing});
    for (const ChangeExplanation& action : why.role_changes) {
        std::vector<std::string> conditions;
        std::ranges::transform(action.conditions, std::back_inserter(conditions), &Cause::text);
        const std::string to = assets.find(AssetKind::Role, action.to).value_or(action.to);
        result.role_changes.push_back({id, to, std::move(conditions), action.where});
    }
    try_attacks(assets, id, why, assumptions(world), result);

    // The game's templates take a root in this parameter.
    if (const Node named = world.npc(*npc).fields()["Attack"]; named && !why.missing_template.empty())
        result.attacks.push_back(
            {.owner = id, .name = "its Attack, not run", .does = root_named_by(named), .gaps = assumptions(world)});
}

}  // namespace tickwell::workbench
