#include "interactions/trigger_queue.hpp"

#include <fmt/format.h>

namespace tickwell::detail {

void TriggerQueue::add(const NotedTrigger& trigger) {
    std::uint8_t& count = counts_.at(trigger.who.slot);
    if (count < most_queued) queue_.push_back(trigger);
    if (count == most_queued) {
        const StatDef& stat = stats_.catalogue[trigger.stat];
        const std::string message = fmt::format(
            "an entity's triggers queue at most {} chains a tick; those of {} and any after them were dropped",
            most_queued, quote(stat.id));
        stats_.core.warn(trigger.who.slot, stat.source->span.diagnostic(Severity::Warning, "chain-limit", message));
    }
    if (count <= most_queued) ++count;
}

void TriggerQueue::run() {
    running_.clear();
    running_.swap(queue_);
    const EntityTable& entities = stats_.core.entities;
    for (const NotedTrigger& noted : running_) counts_.reset(noted.who.slot);
    for (const NotedTrigger& noted : running_) {
        const auto& trigger = stats_.catalogue[noted.stat].trigger(noted.bound);
        if (!trigger || !trigger->chain || !entities.exists(noted.who)) continue;
        if (entities.is_live(noted.who))
            runner_.start_and_run({*runner_.program.triggers[*trigger->chain], noted.who.slot,
                                   runner_.is_timed ? Identity{} : noted.who});
        else
            add(noted);
    }
}

}  // namespace tickwell::detail
