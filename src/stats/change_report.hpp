#pragma once

#include <functional>

#include "ecs/store_core.hpp"
#include "stats/stat_table.hpp"
#include "stats/tasks.hpp"

namespace tickwell::detail {

/// Turns what the StatTable has noted into the tick's events. What concerns an unloaded entity waits for its return.
class ChangeReport {
public:
    ChangeReport(StoreCore& core, StatTable& table, ParallelFor parallel_for);

    void publish();

    /// For a trigger that has interactions.
    std::function<void(const NotedTrigger&)> on_chain;

private:
    void publish_changes();
    /// Calls `visit(column, block, rows that changed and are live)` for each column with changes in a block.
    template <class Visit>
    void for_each_changed(Block block, const Visit& visit);
    void publish_triggers();
    void publish_journal();

    StoreCore& core_;
    StatTable& table_;
    const Kernels& kernels_ = kernels();
    ParallelFor parallel_for_;
    /// Where each task's events start.
    std::vector<std::size_t> starts_;
    Channel<StatChanged>& changes_;
    Channel<StatTriggered>& triggers_;
    Channel<JournalEntry>& journal_;
};

}  // namespace tickwell::detail
