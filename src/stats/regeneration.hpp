#pragma once

#include <map>
#include <optional>
#include <tuple>

#include "pack/assumption_log.hpp"
#include "stats/condition_masks.hpp"
#include "stats/countdowns.hpp"
#include "stats/tasks.hpp"

namespace tickwell::detail {

/// The regeneration pass. For each block it first works out, as masks, which rules fire for whom, and only then
/// writes, so that every rule sees the state from before the pass.
class Regeneration {
public:
    /// A stat's own rules, or those that one RuleSet has for it.
    struct RuleGroup {
        /// Rules of one sign and Interval pause and come due together, so they share their countdowns.
        struct Timer {
            Countdowns countdowns;
            bool gains;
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

    Regeneration(StoreCore& core, const StatCatalogue& catalogue, StatTable& table, Facts& facts,
                 const Conditions& conditions, ParallelFor parallel_for);

    void run(Duration dt, Duration now);
    /// Starts a RuleSet for an entity, with its countdowns at 0, or ends it.
    void set_worn(Slot slot, const RuleSet& set, bool worn);
    /// Null while no entity's countdown in it can have left 0.
    [[nodiscard]] const RuleGroup* find(StatId stat, const RuleSet* set) const;
    RuleGroup& obtain(StatId stat, const RuleSet* set, const std::vector<Rule>& rules);
    /// In the order in which they apply.
    [[nodiscard]] const std::vector<RuleGroup*>& groups() const { return order_; }
    void release(Slot slot);

private:
    /// What one thread needs to work on a block.
    struct Scratch {
        struct StatPulses {
            StatId stat;
            std::size_t first_step;
        };

        std::vector<Mask> masks;
        std::vector<PulseStep> steps;
        std::vector<StatPulses> stats;
        std::vector<Assumed> assumed;
    };

    void prepare(Duration dt, Duration now, const Tasks& tasks);
    void pause_and_resume(RuleGroup& group, Block block) const;
    void decide(const RuleGroup& group, Block block, Scratch& scratch) const;
    void decide(const RuleGroup::CompiledRule& compiled, const Countdowns& countdowns, Block block,
                Scratch& scratch) const;
    void note_doubts(const RuleGroup::CompiledRule& compiled, const Countdowns& countdowns, Block block,
                     Scratch& scratch) const;
    void apply(Block block, const Scratch& scratch, std::vector<Consequence>& consequences) const;
    void finish();

    StoreCore& core_;
    const StatCatalogue& catalogue_;
    StatTable& table_;
    Facts& facts_;
    AssumptionLog& assumptions_ = core_.store.resource<AssumptionLog>();
    const Kernels& kernels_ = kernels();
    ConditionMasks masks_;
    ParallelFor parallel_for_;
    std::map<std::tuple<StatId, int, const RuleSet*>, RuleGroup> groups_;
    std::vector<RuleGroup*> order_;
    /// The stats whose own files assume something, until they are first touched.
    std::vector<StatId> doubtful_stats_;
    std::size_t known_stats_ = 0, mask_count_ = 0;
    /// The entities' revision at the last pass that ran to its end.
    std::optional<std::uint64_t> settled_revision_;
    std::vector<Scratch> scratches_;
    /// One list for each task.
    std::vector<std::vector<Consequence>> consequences_;
};

}  // namespace tickwell::detail
