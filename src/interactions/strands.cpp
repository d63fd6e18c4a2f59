#include "interactions/strands.hpp"

namespace tickwell::detail {

Strands::Strands(StatsModule& stats, Pipeline& pipeline, Agenda& agenda, bool may_wait)
    : vitals_(stats.vitals),
      time_(stats.core.module<TimeModule>()),
      pipeline_(pipeline),
      agenda_(agenda),
      may_wait_(may_wait) {}

Chain& Strands::add_chain(Slot user) {
    Chain& chain = chains_.take();
    chain.targets.clear();
    chain = {.user = user, .targets = std::move(chain.targets)};
    ++load_to_write(user).chains;
    return chain;
}

Strand& Strands::add(Chain& chain, const Step& first, const Strand::Context& context, bool is_fork) {
    Strand& strand = strands_.take();
    strand.chain = &chain;
    strand.frame = {&first};
    strand.outer.clear();
    strand.context = context;
    strand.began = strand.ran_at = time_.moment();
    strand.steps = strand.generation = 0;
    strand.is_fork = is_fork;
    strand.failed = strand.ended = false;

    ++chain.strands;
    if (context.sweep) ++context.sweep->strands;
    Load& load = load_to_write(chain.user);
    if (is_fork) ++load.forks;
    ++load.occupations.at(static_cast<std::size_t>(context.occupation));
    strand.newer = nullptr;
    strand.older = std::exchange(load.newest, &strand);
    if (strand.older) strand.older->newer = &strand;
    return strand;
}

void Strands::unlink(Strand& strand) {
    agenda_.cancel(strand);
    strand.ended = true;
    Load& load = load_to_write(strand.chain->user);
    (strand.newer ? strand.newer->older : load.newest) = strand.older;
    if (strand.older) strand.older->newer = strand.newer;
    if (strand.is_fork) --load.forks;
    --load.occupations.at(static_cast<std::size_t>(strand.context.occupation));
}

void Strands::finish(Strand& strand) {
    const Slot user = strand.chain->user;
    const bool was_busy = strand.context.occupation == Occupation::Press;
    if (ChainOutcome* outcome = strand.chain->outcome.get(); outcome && !strand.is_fork)
        outcome->state = strand.failed ? ChainOutcome::State::Failed : ChainOutcome::State::Succeeded;
    leave_stance(strand);
    unlink(strand);
    if (Strand* round = std::exchange(strand.round, nullptr)) round->repeat = nullptr;
    if (Strand* repeat = std::exchange(strand.repeat, nullptr)) {
        repeat->round = nullptr;
        repeat->failed = strand.failed;
        agenda_.schedule(*repeat, time_.moment());
    }
    if (!strand.running) dispose(strand);
    if (was_busy && !is_occupied(user, Occupation::Press)) on_idle(user);
}

void Strands::cancel(Strand& strand) {
    if (strand.ended) return;
    if (Trace* trace = strand.chain->trace.get()) {
        trace->close(strand.frame.node, time_.moment(), TracedStep::Outcome::Cancelled);
        for (const Frame& frame : strand.outer)
            trace->close(frame.node, time_.moment(), TracedStep::Outcome::Cancelled);
    }
    strand.failed = true;
    finish(strand);
}

void Strands::leave(Sweep& sweep) {
    if (--sweep.strands == 0) sweeps_.give_back(sweep);
}

void Strands::dispose(Strand& strand) {
    if (strand.context.sweep) leave(*strand.context.sweep);
    if (Chain& chain = *strand.chain; --chain.strands == 0) {
        --load_to_write(chain.user).chains;
        chain.trace.reset();
        chain.outcome.reset();
        chains_.give_back(chain);
    }
    strands_.give_back(strand);
}

void Strands::forget(Slot slot) {
    if (!load(slot).newest) return;
    for_each(slot, [this](Strand& strand) {
        unlink(strand);
        strand.stance = Stance::None;
        strand.repeat = strand.round = nullptr;
        dispose(strand);
    });
    loads_.reset(slot);
    pipeline_.guards.reset(slot);
}

void Strands::take_stance(Strand& strand, Stance stance) {
    resume_stance(strand, stance);
    vitals_.set_flag(strand.chain->user, flag_of(stance), true);
}

void Strands::resume_stance(Strand& strand, Stance stance) {
    const Slot user = strand.chain->user;
    strand.stance = stance;
    ++load_to_write(user).stances.at(static_cast<std::size_t>(stance));
    if (stance == Stance::Guarding) update_guard(user);
}

void Strands::leave_stance(Strand& strand) {
    const Stance stance = std::exchange(strand.stance, Stance::None);
    if (stance == Stance::None) return;
    const Slot user = strand.chain->user;
    if (--load_to_write(user).stances.at(static_cast<std::size_t>(stance)) == 0)
        vitals_.set_flag(user, flag_of(stance), false);
    if (stance == Stance::Guarding) update_guard(user);
}

const Strand* Strands::guard_of(Slot slot) const {
    if (load(slot).stances[static_cast<std::size_t>(Stance::Guarding)] == 0) return nullptr;
    const Strand* strand = load(slot).newest;
    while (strand->stance != Stance::Guarding) strand = strand->older;
    return strand;
}

void Strands::update_guard(Slot slot) {
    const Strand* guard = guard_of(slot);
    pipeline_.guards.at(slot) = guard ? guard->frame.step->behaviour->guard() : nullptr;
}

}  // namespace tickwell::detail
