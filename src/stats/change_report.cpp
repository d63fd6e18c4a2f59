#include "stats/change_report.hpp"

namespace tickwell::detail {

ChangeReport::ChangeReport(StoreCore& core, StatTable& table, ParallelFor parallel_for)
    : core_(core),
      table_(table),
      parallel_for_(std::move(parallel_for)),
      changes_(core.channel<StatChanged>()),
      triggers_(core.channel<StatTriggered>()),
      journal_(core.channel<JournalEntry>()) {}

void ChangeReport::publish() {
    publish_changes();
    publish_triggers();
    publish_journal();
}

void ChangeReport::publish_changes() {
    const EntityTable& entities = core_.entities;
    const Tasks tasks{parallel_for_, entities.words()};
    for (std::size_t task = 0; task < tasks.count(); ++task)
        tasks.for_each_block(task, [&](Block block) {
            const Word* const live = entities.live().data() + block.first;
            for (const StatId stat : table_.touched()) {
                StatColumn& column = table_.column(stat);
                if (column.changed.word_count() <= block.first) continue;
                const std::size_t words = std::min(block.words, column.changed.word_count() - block.first);
                Word* const changed = column.changed.data() + block.first;
                Mask reported;
                if (!kernels_.intersect(reported.data(), changed, live, 0, words)) continue;
                kernels_.intersect(changed, changed, live, all_bits, words);
                IndexList rows;
                for (const Slot row : std::span{rows.data(), kernels_.list_bits(reported.data(), words, rows)}) {
                    const Slot slot = block.first_slot() + row;
                    changes_.current.push_back(
                        {{slot, entities.generations()[slot]}, stat, column.values.data()[slot]});
                }
            }
        });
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
