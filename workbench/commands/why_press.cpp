#include <fmt/format.h>
#include <fmt/ranges.h>

#include "base/text.hpp"
#include "commands/command.hpp"
#include "commands/why.hpp"

namespace tickwell::workbench {
namespace {

std::string step_name(const TracedStep& step) {
    if (step.missing) return step.id;
    const std::string type = step.type.empty() ? "root" : step.type;
    return step.id.empty() ? type : fmt::format("{} {}", type, step.id);
}

std::string step_outcome(const TracedStep& step) {
    std::vector<std::string> remarks;
    if (step.missing) remarks.emplace_back("no pack has it");
    if (step.went_to_host && !step.missing) remarks.emplace_back("not performed");
    if (step.length > Duration{}) remarks.push_back("for " + seconds_text(step.length));
    if (step.outcome == TracedStep::Outcome::Failed)
        remarks.push_back(step.failure.empty() ? "failed" : "failed: " + step.failure);
    if (step.outcome == TracedStep::Outcome::Cancelled) remarks.emplace_back("cancelled");
    if (step.outcome == TracedStep::Outcome::Running) remarks.emplace_back("still running");
    return remarks.empty() ? "" : fmt::format(", {}", fmt::join(remarks, ", "));
}

/// The names of those that the press hit and that are still there.
std::map<Uuid, std::string> names_hit(World& world, const std::vector<TracedStep>& steps) {
    std::set<Uuid> hit;
    for (const TracedStep& step : steps)
        if (step.hit && world.contains(*step.hit)) hit.insert(world.uuid(*step.hit));
    return world.resource<Cast>().names_of(hit);
}

std::string step_tree(World& world, const PressExplanation& why) {
    std::map<Uuid, std::string> names = names_hit(world, why.last_press);
    std::string text;
    for (const TracedStep& step : why.last_press) {
        std::string via = step.via;
        if (step.hit && world.contains(*step.hit)) via += " on " + names[world.uuid(*step.hit)];
        text += fmt::format("  {:>9}  {:{}}{}{}{} ({})\n", seconds_text(step.moment), "", 2 * step.depth,
                            via.empty() ? "" : via + ": ", step_name(step), step_outcome(step), place(step.where));
    }
    if (why.steps_left_out > 0)
        text += fmt::format("  and {} that are not kept\n", counted(why.steps_left_out, "later step"));
    return text;
}

}  // namespace

std::string last_press_text(World& world, Entity entity, Button button) {
    return step_tree(world, explain_press(world, entity, button));
}

std::string why_press(World& world, const std::string& name, Entity entity, Button button) {
    const PressExplanation why = explain_press(world, entity, button);
    const std::string word = button_words().at(static_cast<std::size_t>(button));
    std::string text = fmt::format("{}'s {}", name, word);
    if (!why.item.empty())
        text += fmt::format(" is {} of {} ({})", why.root.empty() ? "a root" : why.root, why.item, place(why.where));
    text += why.refusals.empty() ? "\n  A press would start now.\n" : "\n  A press would be refused:\n";
    for (const Cause& refusal : why.refusals) text += "    " + cause_text(refusal) + "\n";
    if (why.refused_until)
        text += fmt::format("  The earliest that it may start is at {}, in {}.\n", seconds_text(*why.refused_until),
                            seconds_text(*why.refused_until - world.clock().now()));

    if (why.last_press.empty())
        return text + "  No press of it is on record. Those since the last load, of the first 1,000 entities, are.\n";
    return text + "  The last press:\n" + step_tree(world, why);
}

}  // namespace tickwell::workbench
