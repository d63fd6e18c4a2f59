#include "stats/change_report.hpp"

#include <numeric>

namespace tickwell::detail {

ChangeReport::ChangeReport(StoreCore& core, StatTable& table, ParallelFor parallel_for)
    : core_(core),
      table_(table),
      parallel_for_(std::move(parallel_for)),
      changes_(core.channel<StatChanged>()),
      triggers_(core.channel<StatTriggered>()),
      journal_(core.channel<JournalEntry>()) {
    changes_.recycles = true;
}

void ChangeReport::publish() {
    publish_changes();
    publish_triggers();
    publish_journal();
}

bool ChangeReport::has_news() const {
    const auto is_live = [this](const auto& noted) { return core_.entities.is_live(noted.who); };
    const auto has_changes = [this](StatId stat) { return table_.column(stat).changed.meets(core_.entities.live()); };
    return std::ranges::any_of(table_.triggers, is_live) || std::ranges::any_of(table_.operations, is_live) ||
           std::ranges::any_of(table_.touched(), has_changes);
}

std::size_t ChangeReport::write_changes(Block block, std::size_t next) {
    std::vector<StatChanged>& events = changes_.current;
    const std::uint32_t* const generations = core_.entities.generations() + block.first_slot();
    IndexList list;
    for (const StatId stat : table_.touched()) {
        StatColumn& column = table_.column(stat);
        const std::size_t count = column.changed.take(block, core_.entities.live(), kernels_, list);
        if (count == 0) continue;
        if (events.size() < next + count) events.resize(next + count);
        const float* const values = column.values.data() + block.first_slot();
        StatChanged* event = events.data() + std::exchange(next, next + count);
        for (const Slot row : std::span{list.data(), count})
            *event++ = {{block.first_slot() + row, generations[row]}, stat, values[row]};
    }
    return next;
}

void ChangeReport::publish_changes() {
    const Tasks tasks{parallel_for_, core_.entities.words()};
    std::vector<StatChanged>& events = changes_.current;
    // The last tick's events are still in the vector, to be overwritten: that saves filling it twice.
    events.swap(changes_.spare);
    starts_.assign(tasks.count() + 1, 0);
    if (tasks.parallel()) {
        tasks.run([&](Block block) {
            std::size_t count = 0;
            for (const StatId stat : table_.touched())
                count += table_.column(stat).changed.count(block, core_.entities.live(), kernels_);
            starts_[block.index() + 1] = count;
        });
        std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
        events.resize(starts_.back());
    }
    tasks.run([&](Block block) {
        const std::size_t end = write_changes(block, starts_[block.index()]);
        if (!tasks.parallel()) starts_[block.index() + 1] = end;
    });
    events.resize(starts_.back());
}

void ChangeReport::publish_triggers() {
    std::erase_if(table_.triggers, [&](const NotedTrigger& noted) {
        if (!core_.entities.is_live(noted.who)) return !core_.entities.exists(noted.who);
        if (const auto& trigger = table_.column(noted.stat).definition->trigger(noted.bound)) {
            triggers_.current.push_back({core_.entities.handle(noted.who.slot), noted.stat, noted.bound, trigger->sound,
                                         Node{trigger->particles}});
            if (trigger->chain) on_chain(noted);
        }
        return true;
    });
}

void ChangeReport::publish_journal() {
    std::erase_if(table_.operations, [&](const NotedOperation& noted) {
        if (!core_.entities.is_live(noted.who)) return !core_.entities.exists(noted.who);
        journal_.current.push_back(noted.entry);
        journal_.current.back().entity = core_.entities.handle(noted.who.slot);
        return true;
    });
}

}  // namespace tickwell::detail
