#pragma once

#include <map>
#include <optional>
#include <tuple>

#include "pack/assumption_log.hpp"
#include "stats/armed_rows.hpp"
#include "stats/tasks.hpp"

namespace tickwell::detail {

/// The regeneration pass. For each block it first works out, as masks, which rules fire for whom, and only then
/// writes, so that every rule sees the state from before the pass. A dense block makes the masks from whole
/// bitsets, and a sparse one, in regeneration_sparse.cpp, from its ArmedRows.
class Regeneration {
public:
    Regeneration(StoreCore& core, const StatCatalogue& catalogue, StatTable& table, Facts& facts, Stirs& stirs,
                 const Conditions& conditions, ParallelFor parallel_for);

    void run(Duration dt, Duration now);
    /// How many ticks can pass before a rule may fire.
    [[nodiscard]] std::uint64_t quiet_ticks(Duration dt, Duration now, std::uint64_t most) const;
    void skip(std::uint64_t ticks);
    /// The entity is coming or going, or its countdowns have been set.
    void reconsider(Slot slot) { stirs_.note(slot, all_bits); }
    [[nodiscard]] std::size_t sparse_blocks() const { return armed_.sparse_blocks(); }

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

        /// In a sparse block: the rows of all steps, and where each step's end.
        std::vector<std::uint16_t> rows, groups;
        std::vector<std::size_t> row_ends;
    };

    void prepare(Duration dt, Duration now, const Tasks& tasks);
    void run_dense(Block block, bool afresh, Scratch& scratch);
    void pause_and_resume(RuleGroup& group, Block block, bool afresh) const;
    void decide(const RuleGroup& group, Block block, Scratch& scratch) const;
    void decide(const RuleGroup::CompiledRule& compiled, const Countdowns& countdowns, Block block,
                Scratch& scratch) const;
    void note_doubts(const RuleGroup::CompiledRule& compiled, const Countdowns& countdowns, Block block,
                     Scratch& scratch) const;
    void apply(Block block, const Scratch& scratch, std::vector<Consequence>& consequences) const;
    [[nodiscard]] static std::span<const PulseStep> steps_of(std::size_t stat, const Scratch& scratch);

    void run_sparse(Block block, Scratch& scratch);
    void decide_listed(std::size_t index, Block block, Scratch& scratch) const;
    void apply_listed(std::size_t stat, Block block, Scratch& scratch);
    void finish();

    StoreCore& core_;
    const StatCatalogue& catalogue_;
    StatTable& table_;
    Facts& facts_;
    Stirs& stirs_;
    AssumptionLog& assumptions_ = core_.store.resource<AssumptionLog>();
    const Kernels& kernels_ = kernels();
    ConditionMasks masks_;
    ArmedRows armed_{core_.entities, facts_, stirs_, masks_};
    ParallelFor parallel_for_;
    std::map<std::tuple<StatId, int, const RuleSet*>, RuleGroup> groups_;
    std::vector<RuleGroup*> order_;
    /// The stats whose own files assume something, until they are first touched.
    std::vector<StatId> doubtful_stats_;
    bool has_new_rules_ = false;
    std::size_t known_stats_ = 0, mask_count_ = 0;
    /// The entities' revision at the last pass that ran to its end.
    std::optional<std::uint64_t> settled_revision_;
    std::vector<Scratch> scratches_;
    /// One list for each task.
    std::vector<std::vector<Consequence>> consequences_;
};

}  // namespace tickwell::detail
