#pragma once

#include "interactions/runner.hpp"

namespace tickwell::detail {

/// The chains that stats' triggers have asked for, which start in the next tick.
class TriggerQueue final : public Section {
public:
    static constexpr std::uint8_t most_queued = 64;

    explicit TriggerQueue(Runner& runner) : runner_(runner), stats_(runner.stats) {}

    void add(const NotedTrigger& trigger);
    void run();
    [[nodiscard]] bool empty() const { return queue_.empty(); }
    void release(Slot slot) { counts_.reset(slot); }

    void save(Saving& out) const override { save_triggers(out, stats_, queue_); }
    void check(Loading& in) const override { check_triggers(in); }
    void restore(Loading& in, Restoring& /*restoring*/) override {
        for (const NotedTrigger& trigger : load_triggers(in, stats_)) add(trigger);
    }

private:
    Runner& runner_;
    StatsModule& stats_;
    std::vector<NotedTrigger> queue_, running_;
    Column<std::uint8_t> counts_;
};

}  // namespace tickwell::detail
