#pragma once

#include <functional>

#include "ecs/store_core.hpp"
#include "stats/facts.hpp"
#include "stats/stat_table.hpp"

namespace tickwell::detail {

/// Evaluates conditions for one entity at a time. Regeneration uses ConditionMasks instead.
class Conditions {
public:
    Conditions(StoreCore& core, const StatTable& table, const Facts& facts, const Duration& now,
               Duration out_of_combat_delay)
        : core_(core), table_(table), facts_(facts), now_(now), out_of_combat_delay_(out_of_combat_delay) {}

    [[nodiscard]] bool holds(const Test& test, Slot slot) const { return holds_at(test, slot, now_); }
    /// Whether it would hold at `time`, if nothing else changed.
    [[nodiscard]] bool holds_at(const Test& test, Slot slot, Duration time) const;
    /// The caller holds Lock::Everything, which makes this safe on any thread.
    [[nodiscard]] bool ask_host(const Condition& condition, Slot slot) const;
    [[nodiscard]] Duration delay_of(const Test& test) const { return test.delay.value_or(out_of_combat_delay_); }

private:
    [[nodiscard]] bool before_inverse(const Test& test, Slot slot, Duration time) const;

    StoreCore& core_;
    const StatTable& table_;
    const Facts& facts_;
    const Duration& now_;
    Duration out_of_combat_delay_;
    Clock clock_{core_.store};
};

}  // namespace tickwell::detail
