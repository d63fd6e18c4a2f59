#include "diff/figures.hpp"

#include <fmt/format.h>

#include "base/text.hpp"
#include "survey/trials.hpp"

namespace tickwell::workbench {
namespace {

/// Several things may be said of one measure.
void add_figure(Figures& figures, const std::string& measure, const std::string& text) {
    if (text.empty()) return;
    std::string& all = figures.values[measure];
    all += (all.empty() ? "" : "; ") + text;
}

void add_gaps(Figures& figures, const Survey::Gaps& gaps) {
    figures.gaps.insert(figures.gaps.end(), gaps.begin(), gaps.end());
}

void add_stat(Figures& figures, const Survey::Stat& stat) {
    add_figure(figures, "bounds", fmt::format("{} to {}", stat.type.min, stat.type.max));
    add_figure(figures, "starts at", fmt::to_string(stat.type.initial));
    for (const Survey::Trial& trial : stat.trials)
        add_figure(figures, fmt::format("time to {}{}", trial.goal, trial.after_damage ? " after damage" : ""),
                   outcome_text(trial));
}

void add_move(Figures& figures, const Survey::Move& move) {
    if (move.damage) add_figure(figures, move.name + ": damage", rounded(*move.damage));
    if (move.period) add_figure(figures, move.name + ": every", rounded(*move.period) + " s");
    if (move.damage && move.period)
        add_figure(figures, move.name + ": damage a second", rounded(*move.damage / *move.period));
    add_figure(figures, move.name + ": blows", move.blows);
    add_figure(figures, move.name + ": costs", move.cost);
    add_figure(figures, move.name + ": does", move.does);
    add_gaps(figures, move.gaps);
}

Figures figures_in(const Survey& found) {
    Figures figures;
    for (const Survey::Stat& stat : found.stats) add_stat(figures, stat);
    for (const auto* moves : {&found.weapons, &found.uses, &found.attacks})
        for (const Survey::Move& move : *moves) add_move(figures, move);
    for (const Survey::Influence& row : found.influences) {
        add_figure(figures, fmt::format("{}: {}", row.when, row.stat), row.change);
        add_gaps(figures, row.gaps);
    }
    for (const Survey::Armor& row : found.armor) {
        for (const auto& [measure, text] : {std::pair{"slot", row.slot},
                                            {"stats", row.stats},
                                            {"saves", row.resistances},
                                            {"adds", row.enhancements}})
            add_figure(figures, fmt::format("worn: {}", measure), text);
        add_gaps(figures, row.gaps);
    }
    for (const Survey::Untried& row : found.untried) add_gaps(figures, row.gaps);
    for (const Survey::Role& role : found.roles) add_figure(figures, "Health", fmt::to_string(role.health));
    for (const Survey::RoleChange& change : found.role_changes) add_figure(figures, "can become", change.to);
    return figures;
}

/// One NPC alone in a world, until its role changes.
void add_first_role_change(Figures& figures, const Assets& assets, const std::string& role, bool can_change) {
    constexpr std::uint64_t days = 100, most_steps = 200'000;
    World world{assets, trial_options()};
    const Entity npc = world.spawn_npc(role).value();
    const auto [day_seconds, night_seconds, phases] = world.clock().settings();
    const auto day = static_cast<std::uint64_t>(day_seconds) + static_cast<std::uint64_t>(night_seconds);
    const auto rate = static_cast<std::uint64_t>(world.clock().tick_rate());

    // A role that cannot change still runs for a moment, to show what it assumes.
    std::uint64_t steps = 0;
    world.advance((can_change ? days * day : 10) * rate,
                  [&](std::uint64_t /*ticks*/) { return world.contains(npc) && ++steps < most_steps; });
    add_gaps(figures, assumptions(world));
    if (!can_change) return;

    const double seconds = to_seconds(world.clock().now());
    const std::string time =
        fmt::format("{} ({:.3g} game days)", duration_text(seconds), seconds / static_cast<double>(day));
    const std::span<const RoleChanged> changes = world.events<RoleChanged>();
    const auto own = std::ranges::find(changes, npc, &RoleChanged::before);
    if (own != changes.end())
        return add_figure(figures, "left alone", fmt::format("becomes {} after {}", own->to, time));
    add_figure(figures, "left alone",
               (world.contains(npc) ? "keeps its role for at least " : "despawns after ") + time);
}

}  // namespace

bool is_tried(AssetKind kind) {
    return kind == AssetKind::Stat || kind == AssetKind::Item || kind == AssetKind::Effect || kind == AssetKind::Role;
}

std::optional<Figures> figures_of(const Assets& assets, const AssetName& asset) {
    const Result<std::string> id = assets.find(asset.kind, asset.id);
    if (!id || !is_tried(asset.kind)) return std::nullopt;
    Survey found;
    if (asset.kind == AssetKind::Stat) try_stats(assets, {&*id, 1}, found);
    if (asset.kind == AssetKind::Item) try_item(assets, *id, found);
    if (asset.kind == AssetKind::Effect) try_effect(assets, *id, found);
    if (asset.kind != AssetKind::Role) return figures_in(found);

    try_role(assets, *id, found);
    if (found.roles.empty()) return std::nullopt;
    Figures figures = figures_in(found);
    add_first_role_change(figures, assets, *id, !found.role_changes.empty());
    return figures;
}

}  // namespace tickwell::workbench
