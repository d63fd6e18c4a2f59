#pragma once

#include <vector>

#include "effects/active_effects.hpp"
#include "interactions/definitions.hpp"

namespace tickwell::detail {

/// Runs chains of interactions: a trigger's in the next tick, a host's at once.
class Chains {
public:
    static constexpr std::size_t most_steps = 1000;
    static constexpr std::uint8_t most_queued = 64;

    Chains(StatsModule& stats, const InteractionCatalogue& catalogue, ActiveEffects& effects)
        : stats_(stats), catalogue_(catalogue), effects_(effects) {}

    void run(ChainId chain, Slot user, Slot target);
    void enqueue(const NotedTrigger& trigger);
    void run_queued();
    [[nodiscard]] const std::vector<NotedTrigger>& queued() const { return queue_; }
    void release(Slot slot) { queued_counts_.reset(slot); }

private:
    struct Run {
        Slot user, target;
        /// Where this run's part of `path_` starts. A host's interaction may start a run inside it.
        std::size_t path_start;
        bool ended = false;
    };

    void follow(ChainId chain, Run& run);
    /// Each returns whether the step succeeded.
    bool perform(const step::ChangeStat& change, Slot slot);
    [[nodiscard]] bool perform(const step::StatsCondition& condition, Slot slot) const;
    bool perform(const step::ApplyEffect& apply, Slot slot);
    bool perform(const step::ClearEffect& clear, Slot slot);
    [[nodiscard]] bool perform(const step::EffectCondition& condition, Slot slot) const;
    bool hand_to_host(const InteractionDef& interaction, const step::Host& host, const Run& run);
    void end(Run& run, const InteractionDef& at, const std::string& why);

    StatsModule& stats_;
    const InteractionCatalogue& catalogue_;
    ActiveEffects& effects_;
    std::vector<NotedTrigger> queue_, running_;
    Column<std::uint8_t> queued_counts_;
    /// The interactions that the present one is inside.
    std::vector<ChainId> path_;
    std::size_t steps_ = 0;
};

}  // namespace tickwell::detail
