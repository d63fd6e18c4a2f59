#pragma once

#include "interactions/runner.hpp"

namespace tickwell::detail {

/// One step of one strand, as its Behaviour sees it.
class StepRun {
public:
    StepRun(Runner& its_runner, Strand& its_strand)
        : runner(its_runner),
          strand(its_strand),
          step(*strand.frame.step),
          position(strand.frame.position),
          user(strand.chain->user) {}

    [[nodiscard]] Duration moment() const { return runner.moment(); }
    /// The entity that was hit, if there is one and it is still there.
    [[nodiscard]] std::optional<Slot> target() const {
        const Identity who = strand.context.target;
        return runner.core.entities.is_live(who) ? std::optional{who.slot} : std::nullopt;
    }
    /// Whom the step's `Entity` names.
    [[nodiscard]] std::optional<Slot> subject() const { return step.on_target ? target() : user; }

    /// Waits the step's RunTime, if it has one to wait, and has it resumed.
    Move succeed() {
        return step.wait > Duration{} ? Move::wait(later(moment(), step.wait)) : step.behaviour->resume(*this);
    }
    [[nodiscard]] Move fail() const { return Move::failing(step.failed); }
    Move decide(bool holds) { return holds ? succeed() : fail(); }

    /// Calls a host's function with the StepContext of this run.
    template <class Call>
    auto ask_host(const Call& call) const {
        const EntityTable& entities = runner.core.entities;
        std::vector<Entity> targets;
        for (const Identity who : strand.chain->targets)
            if (entities.is_live(who)) targets.push_back(entities.handle(who.slot));
        const std::optional<Slot> hit = target();
        return call(StepContext{runner.core.store, entities.handle(user),
                                hit ? std::optional{entities.handle(*hit)} : std::nullopt, targets, moment(),
                                position});
    }
    /// Tells the host that the chain has reached this step.
    void report() const;

    Runner& runner;
    Strand& strand;
    const Step& step;
    /// It starts at 0, and is the step's to change. It comes from a save too, so it may be anything.
    std::uint32_t& position;
    const Slot user;
};

}  // namespace tickwell::detail
