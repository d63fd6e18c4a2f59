#include "interactions/chains.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace tickwell::detail {

void Chains::enqueue(const NotedTrigger& trigger) {
    std::uint8_t& count = queued_counts_.at(trigger.who.slot);
    if (count < most_queued) queue_.push_back(trigger);
    if (count == most_queued) {
        const StatDef& stat = stats_.catalogue[trigger.stat];
        stats_.core.warn(
            trigger.who.slot,
            stat.source->span.diagnostic(Severity::Warning, "chain-limit",
                                         fmt::format("an entity's triggers queue at most {} chains a tick; those of {} "
                                                     "and any after them were dropped",
                                                     most_queued, quote(stat.id))));
    }
    if (count <= most_queued) ++count;
}

void Chains::run_queued() {
    running_.clear();
    running_.swap(queue_);
    const EntityTable& entities = stats_.core.entities;
    for (const NotedTrigger& noted : running_) queued_counts_.reset(noted.who.slot);
    for (const NotedTrigger& noted : running_) {
        const auto& trigger = stats_.catalogue[noted.stat].trigger(noted.bound);
        if (!trigger || !trigger->chain || !entities.exists(noted.who)) continue;
        if (entities.is_live(noted.who))
            run(*trigger->chain, noted.who.slot, noted.who.slot);
        else
            enqueue(noted);
    }
}

void Chains::run(ChainId chain, Slot user, Slot target) {
    if (path_.empty()) steps_ = 0;
    Run state{user, target, path_.size()};
    try {
        const auto locked = stats_.core.lock(StoreCore::Lock::Entities);
        follow(chain, state);
    } catch (...) {
        path_.resize(state.path_start);
        throw;
    }
    stats_.core.flush();
}

void Chains::end(Run& run, const InteractionDef& at, const std::string& why) {
    run.ended = true;
    stats_.core.warn(run.user,
                     (at.source ? at.source->span : Span{}).diagnostic(Severity::Warning, "chain-limit", why));
}

void Chains::follow(ChainId chain, Run& run) {
    const InteractionDef& interaction = catalogue_.interactions[chain];
    if (run.ended) return;
    if (std::find(path_.begin() + static_cast<std::ptrdiff_t>(run.path_start), path_.end(), chain) != path_.end())
        return end(run, interaction,
                   "a chain came back to this interaction and ends here, since interactions take no time in Tickwell");
    if (++steps_ > most_steps) return end(run, interaction, fmt::format("a chain ends after {} steps", most_steps));

    path_.push_back(chain);
    const bool succeeded = std::visit(
        [&]<class Step>(const Step& step) {
            if constexpr (std::is_same_v<Step, step::Each>) {
                for (const ChainId child : step.children) follow(child, run);
                return true;
            } else if constexpr (std::is_same_v<Step, step::Host>) {
                return hand_to_host(interaction, step, run);
            } else {
                return perform(step, interaction.on_target ? run.target : run.user);
            }
        },
        interaction.step);
    if (const auto successor = succeeded ? interaction.next : interaction.failed) follow(*successor, run);
    path_.pop_back();
}

bool Chains::hand_to_host(const InteractionDef& interaction, const step::Host& host, const Run& run) {
    const Entity user = stats_.core.entities.handle(run.user), target = stats_.core.entities.handle(run.target);
    if (host.run) return host.run(stats_.core.store, user, target);
    const bool has_fields = interaction.source && interaction.source->is(Json::Type::Object);
    stats_.core.store.emit(InteractionReached{user, target, interaction.type, interaction.id,
                                              Node{has_fields ? interaction.source : nullptr}});
    return true;
}

bool Chains::perform(const step::ChangeStat& change, Slot slot) {
    using Behaviour = step::ChangeStat::Behaviour;
    StatTable& table = stats_.table;
    for (const auto& [stat, given] : change.changes) {
        float amount = change.percent ? percent_of(given, table.bounds(slot, stat)) : given;
        if (change.behaviour == Behaviour::Min) amount = std::min(amount, table.value(slot, stat));
        if (change.behaviour == Behaviour::Max) amount = std::max(amount, table.value(slot, stat));
        table.write(slot, stat, change.behaviour == Behaviour::Add ? Operation::Add : Operation::Set, amount,
                    Predictable::Self);
    }
    return true;
}

bool Chains::perform(const step::StatsCondition& condition, Slot slot) const {
    return !condition.names_missing_stat && std::ranges::all_of(condition.costs, [&](const StatAmount& cost) {
        const float value = stats_.table.value(slot, cost.stat);
        const Bounds bounds = stats_.table.bounds(slot, cost.stat);
        const float had = condition.percent ? bounds.percent(value) * 100 : value;
        return (had < cost.amount) == condition.less_than || (condition.lenient && value > 0 && bounds.min < 0);
    });
}

bool Chains::perform(const step::ApplyEffect& apply, Slot slot) {
    if (apply.effect) effects_.apply(slot, *apply.effect);
    return true;
}

bool Chains::perform(const step::ClearEffect& clear, Slot slot) {
    if (clear.effect) effects_.remove(slot, *clear.effect);
    return true;
}

bool Chains::perform(const step::EffectCondition& condition, Slot slot) const {
    return std::ranges::all_of(condition.effects, [&](const std::optional<EffectId>& effect) {
        return (effect && effects_.has(slot, *effect)) != condition.none;
    });
}

}  // namespace tickwell::detail
