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
    /// Whether that would have anything to tell.
    [[nodiscard]] bool has_news() const;

    /// For a trigger that has interactions.
    std::function<void(const NotedTrigger&)> on_chain;

private:
    void publish_changes();
    /// Writes a block's events from position `next` on, and returns where they end.
    std::size_t write_changes(Block block, std::size_t next);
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
