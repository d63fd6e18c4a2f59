#include <fmt/format.h>
#include <fmt/ranges.h>

#include "base/text.hpp"
#include "commands/command.hpp"
#include "report/ledger.hpp"
#include "survey/trials.hpp"

namespace tickwell::workbench {
namespace {

std::string adjustments_text(const std::vector<ItemExplanation::Adjustment>& adjustments) {
    std::vector<std::string> parts;
    for (const auto& [cause, flat, share] : adjustments) {
        std::vector<std::string> amounts;
        if (flat != 0) amounts.push_back(rounded(flat));
        if (share != 0) amounts.push_back(rounded(100 * double{share}) + "%");
        if (!amounts.empty()) parts.push_back(fmt::format("{} {}", cause, fmt::join(amounts, ", then ")));
    }
    return fmt::to_string(fmt::join(parts, "; "));
}

/// Returns what that assumed.
Survey::Gaps try_carrying(const Assets& assets, const std::string& id, const ItemExplanation& item, Survey& result) {
    World world{assets, trial_options()};
    for (std::size_t index = 0; index < gear_slot_names.size(); ++index) {
        const auto place = static_cast<GearSlot>(index);
        const std::string slot = lower_case(gear_slot_names.at(index));
        const Entity player = world.spawn_player();
        if (!world.gear(player).equip(place, id)) continue;
        world.gear(player).recalculate();

        const std::vector<Change> changes = standing_changes(world, player);
        if (place < GearSlot::Weapon)
            result.armor.push_back({id, slot, changes_text(changes), adjustments_text(item.resistances),
                                    adjustments_text(item.enhancements), assumptions(world)});
        else
            for (const auto& [stat, text] : changes)
                result.influences.push_back({"item", id, "as a " + slot, stat, text, assumptions(world)});
    }
    return assumptions(world);
}

/// A tap, and each time for which a Charging has a branch.
std::vector<Duration> holds_to_try(const RootOutline& root) {
    std::vector<Duration> holds = root.holds;
    if (holds.empty() || holds[0] > Duration{}) holds.insert(holds.begin(), Duration{});
    return holds;
}

bool is_missing(const RootOutline& root) { return !root.id.empty() && std::ranges::count(root.missing, root.id) > 0; }

/// Returns the roots that no pack has, as gaps.
Survey::Gaps try_buttons(const Assets& assets, const std::string& id, const ItemExplanation& item, Survey& result) {
    constexpr std::size_t most_holds = 12;
    const GearSlot hand = item.slot == GearSlot::Utility ? GearSlot::Utility : GearSlot::Weapon;
    Survey::Gaps missing;
    for (const RootOutline& root : item.buttons) {
        if (is_missing(root)) {
            missing.push_back({Assumption::Kind::Missing, Assumption::Remedy::Base, root.id,
                               fmt::format("no pack has {}, its root for {}", backquoted(root.id), root.name),
                               root.where, 1});
            continue;
        }
        std::vector<Survey::Move>& table = root.blows.empty() ? result.uses : result.weapons;
        const std::vector<Duration> holds = holds_to_try(root);
        for (const Duration hold : std::span{holds}.first(std::min(holds.size(), most_holds)))
            table.push_back(try_button(assets, id, hand, root, hold));
        if (holds.size() > most_holds)
            table.back().does += fmt::format(" ({} were not tried)", counted(holds.size() - most_holds, "longer hold"));
    }
    return missing;
}

std::size_t count_rows(const Survey& survey) {
    return survey.influences.size() + survey.armor.size() + survey.weapons.size() + survey.uses.size();
}

}  // namespace

Survey::Move move_of_vars(const std::string& owner, const std::string& name, const std::vector<RootOutline>& vars) {
    std::vector<std::string> blows;
    std::set<std::string> effects;
    for (const RootOutline& var : vars) {
        if (const std::string text = blows_text(var); !text.empty()) blows.push_back(var.name + ": " + text);
        effects.insert(var.effects.begin(), var.effects.end());
    }
    return {.owner = owner,
            .name = name,
            .blows = fmt::to_string(fmt::join(blows, "; ")),
            .does = effects.empty() ? "" : fmt::format("may apply {}", fmt::join(effects, ", "))};
}

void try_item(const Assets& assets, const std::string& id, Survey& result) {
    const std::size_t rows_before = count_rows(result);
    const ItemExplanation item = explain_item(assets, id).value();
    Survey::Gaps gaps = try_carrying(assets, id, item, result);
    const Survey::Gaps missing_roots = try_buttons(assets, id, item, result);
    gaps.insert(gaps.end(), missing_roots.begin(), missing_roots.end());

    // Its vars are for roots that it does not have, or for steps that are missing from those that it has.
    const bool is_whole =
        std::ranges::all_of(item.buttons, [](const RootOutline& root) { return root.missing.empty(); });
    if (!is_whole || !item.missing_parent.empty()) {
        Survey::Move move = move_of_vars(id, "its vars, not run", item.vars);
        move.gaps = gaps;
        for (const RootOutline& root : gaps.empty() ? item.buttons : std::vector<RootOutline>{})
            for (const std::string& step : root.missing)
                move.gaps.push_back({Assumption::Kind::Missing, Assumption::Remedy::Base, step,
                                     "no pack has the interaction " + backquoted(step), root.where, 1});
        if (!move.blows.empty() || !move.does.empty())
            (move.blows.empty() ? result.uses : result.weapons).push_back(move);
    }

    if (item.block_interactions)
        gaps.push_back({Assumption::Kind::Field, Assumption::Remedy::None, "BlockType.Interactions",
                        "what it does as a placed block was not run", *item.block_interactions, 1});
    const bool showed_nothing = count_rows(result) == rows_before;
    if (!missing_roots.empty() || (showed_nothing && !gaps.empty()))
        result.untried.push_back({id, gaps});
    else if (showed_nothing)
        result.inert.push_back(id);
}

}  // namespace tickwell::workbench
