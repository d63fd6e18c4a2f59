#pragma once

#include "stats/condition_masks.hpp"
#include "stats/countdowns.hpp"

namespace tickwell::detail {

/// A stat's own rules, or those that one RuleSet has for it.
struct RuleGroup {
    /// Rules with one Interval that stop at the same value pause and come due together, so they share their countdowns.
    struct Timer {
        Countdowns countdowns;
        StatColumn::Room room;
    };
    struct CompiledRule {
        const Rule* rule;
        std::size_t timer;
        /// The host's conditions are kept apart, to be asked only about entities whose rule is due.
        MaskTest cached{}, hosted{};
        std::vector<MaskTest> rates{};
        /// Those of its conditions and its rates'.
        std::vector<const Doubt*> doubts{};
    };

    StatId stat;
    /// Null for the stat's own.
    const RuleSet* set;
    std::vector<Timer> timers{};
    std::vector<CompiledRule> rules{};
};

}  // namespace tickwell::detail
