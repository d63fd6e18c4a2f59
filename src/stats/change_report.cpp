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

template <class Visit>
void ChangeReport::for_each_changed(Block block, const Visit& visit) {
    for (const StatId stat : table_.touched()) {
        StatColumn& column = table_.column(stat);
        if (column.changed.word_count() <= block.first) continue;
        const Block stored{block.first, std::min(block.words, column.changed.word_count() - block.first)};
        if (Mask rows; kernels_.intersect(rows.data(), core_.entities.live().data() + block.first,
                                          column.changed.data() + block.first, 0, stored.words))
            visit(column, stored, rows);
    }
}

void ChangeReport::publish_changes() {
    const Tasks tasks{parallel_for_, core_.entities.words()};
    std::vector<StatChanged>& events = changes_.current;
    // The last tick's events are still in the vector, to be overwritten: that saves filling it twice.
    events.swap(changes_.spare);
    const auto write = [&](StatColumn& column, Block block, const Mask& rows, std::size_t& next) {
        Word* const changed = column.changed.data() + block.first;
        kernels_.intersect(changed, changed, rows.data(), all_bits, block.words);
        IndexList list;
        const std::size_t count = kernels_.list_bits(rows.data(), block.words, list);
        if (events.size() < next + count) events.resize(next + count);
        const std::uint32_t* const generations = core_.entities.generations() + block.first_slot();
        const float* const values = column.values.data() + block.first_slot();
        const StatId stat = column.definition->index;
        StatChanged* event = events.data() + std::exchange(next, next + count);
        for (const Slot row : std::span{list.data(), count})
            *event++ = {{block.first_slot() + row, generations[row]}, stat, values[row]};
    };
    starts_.assign(tasks.count() + 1, 0);
    if (tasks.parallel()) {
        tasks.run([&](Block block) {
            std::size_t count = 0;
            for_each_changed(block, [&](StatColumn&, Block stored, const Mask& rows) {
                count += kernels_.count_bits(rows.data(), stored.words);
            });
            starts_[block.index() + 1] = count;
        });
        std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
        events.resize(starts_.back());
    }
    tasks.run([&](Block block) {
        std::size_t next = starts_[block.index()];
        for_each_changed(
            block, [&](StatColumn& column, Block stored, const Mask& rows) { write(column, stored, rows, next); });
        if (!tasks.parallel()) starts_[block.index() + 1] = next;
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
