#include <ranges>
#include <tickwell/explain.hpp>

#include "interactions/interactions_module.hpp"

namespace tickwell {

namespace {

using detail::Trace;

TracedStep describe(const Trace::Node& node, std::size_t depth, Duration now) {
    const detail::Step& step = *node.step;
    const Duration ended = node.outcome == TracedStep::Outcome::Running ? now : node.ended;
    return {depth,
            std::string{step.type},
            std::string{step.id},
            step.missing,
            step.reported,
            std::string{node.via},
            step.span().location(),
            node.began,
            ended - node.began,
            node.outcome,
            node.hit,
            node.failure};
}

/// A trace has its steps in the order in which they were reached, with forks among the rest.
std::vector<TracedStep> as_tree(const Trace& trace, Duration now) {
    std::map<Trace::Index, std::vector<Trace::Index>> parts;
    for (Trace::Index index = 0; index < trace.nodes.size(); ++index) parts[trace.nodes[index].within].push_back(index);

    std::vector<TracedStep> steps;
    std::vector<std::pair<Trace::Index, std::size_t>> pending;
    const auto add_parts_of = [&](Trace::Index whole, std::size_t depth) {
        const std::vector<Trace::Index>& own = parts[whole];
        for (const auto& last : std::views::reverse(own)) pending.emplace_back(last, depth);
    };
    add_parts_of(Trace::none, 0);
    while (!pending.empty()) {
        const auto [index, depth] = pending.back();
        pending.pop_back();
        steps.push_back(describe(trace.nodes[index], depth, now));
        add_parts_of(index, depth + 1);
    }
    return steps;
}

/// When the steps that keep it busy end. What follows them may take longer. Empty if one waits for a release.
std::optional<Duration> busy_until(const detail::Runner& runner, detail::Slot slot) {
    std::optional<Duration> until = runner.moment();
    runner.strands.for_each(slot, [&](const detail::Strand& strand) {
        if (!until || strand.context.occupation != detail::Occupation::Press || strand.round) return;
        until = strand.scheduled() ? std::optional{std::max(*until, strand.due)} : std::nullopt;
    });
    return until;
}

}  // namespace

PressExplanation explain_press(const Store& store, Entity entity, Button button) {
    const detail::StoreCore& core = detail::StoreCore::of(store);
    const auto [module, slot] =
        detail::to_read<detail::InteractionsModule>(&core.cell<detail::InteractionsModule>(), entity);
    const detail::Runner& runner = module.runner;
    if (!runner.is_timed) detail::throw_usage("buttons need WorldOptions::edition 2");
    if (button > Button::Use) detail::throw_usage("there is no such button");

    PressExplanation explanation;
    if (const Trace* trace = runner.traces.last(slot, button)) {
        explanation.last_press = as_tree(*trace, runner.moment());
        explanation.steps_left_out = trace->left_out;
    }
    if (const auto named = module.buttons.binding(slot, button)) {
        explanation.item = runner.effects.gear.equipment.id(slot, named->hand);
        explanation.root = named->root.id;
        explanation.where = named->root.span().location();
    }
    const auto binding = module.buttons.require_binding(slot, button);
    if (!binding) {
        explanation.refusals.push_back({binding.error().message, binding.error().where});
        return explanation;
    }

    for (const Diagnostic& refusal : module.buttons.refusals(slot, *binding))
        explanation.refusals.push_back({refusal.message, refusal.where});
    const std::optional<Duration> idle_at = busy_until(runner, slot);
    if (!explanation.refusals.empty() && idle_at && runner.stats.vitals.alive(slot))
        explanation.refused_until = std::max(*idle_at, module.buttons.ready_at(slot, *binding));
    return explanation;
}

}  // namespace tickwell
