#include "interactions/runner.hpp"

#include <fmt/format.h>

#include "interactions/step_run.hpp"

namespace tickwell::detail {

namespace {

// The other limits hold at one moment and for one strand. They do not stop Repeats inside Repeats, nor a loop whose
// RunTime is a nanosecond. This does: what one entity may take in a tick or a call, and more for each second of it.
constexpr double steps_per_pass = 200'000, steps_per_second = 1'000'000;

std::uint32_t effort_for(Duration dt) {
    return static_cast<std::uint32_t>(std::min(steps_per_pass + steps_per_second * to_seconds(dt), 4e9));
}

void note_in_outcome(const StepRun& run, const Move& move, ChainOutcome& outcome) {
    const Behaviour& behaviour = *run.step.behaviour;
    if (!move.failed) {
        outcome.has_acted = outcome.has_acted || !behaviour.only_decides();
    } else if (!outcome.failure && !run.strand.is_fork) {
        std::string cause = behaviour.explain_failure(run);
        if (cause.empty()) cause = fmt::format("the step {} failed", quote(run.step.type));
        outcome.failure = run.step.span().diagnostic(Severity::Error, "failed", std::move(cause));
    }
}

void note_failure_in_trace(const StepRun& run, Trace& trace) {
    if (const Trace::Index node = run.strand.frame.node; node != Trace::none)
        trace.nodes[node].failure = run.step.behaviour->explain_failure(run);
}

}  // namespace

Runner::Runner(DamageModule& damage, const InteractionCatalogue& interactions, const Setup& setup)
    : core(damage.core),
      time(core.module<TimeModule>()),
      stats(damage.effects.stats),
      effects(damage.effects),
      pipeline(damage.pipeline),
      damage_catalogue(damage.catalogue),
      catalogue(interactions),
      is_timed(setup.has_combat()),
      program(is_timed ? catalogue.timed : catalogue.instant),
      stamina_broken(effects.catalogue.effect_ids.find(setup.config.stamina_broken_effect)),
      strands(stats, pipeline, agenda, is_timed),
      traces(setup.options.traces),
      effort_allowed_(effort_for({})) {}

Chain::Tool Runner::tool_in(Slot slot, GearSlot hand) const {
    const Equipment::Piece* piece = effects.gear.equipment.find(slot, hand);
    if (!piece) return {};
    return {piece->item ? catalogue.items[piece->item->index].vars : nullptr, piece->broken};
}

Strand* Runner::begin(const Start& start) {
    const Duration now = moment();
    const auto kind = start.press ? Cooldowns::Start::Pressed : Cooldowns::Start::Other;
    if (cooldowns.ready_at(start.user, start.root, kind, now) > now) return nullptr;
    if (strands.load(start.user).chains >= most_chains) {
        warn_of_limit(start.user, start.root,
                      fmt::format("an entity runs at most {} chains, so this one did not start", most_chains));
        if (start.outcome) start.outcome->state = ChainOutcome::State::Failed;
        return nullptr;
    }

    Chain& chain = strands.add_chain(start.user);
    chain.tool = start.tool;
    chain.released_at = later(now, start.hold);
    chain.press = start.press;
    chain.outcome = start.outcome;
    chain.targets.assign(start.targets.begin(), start.targets.end());
    const Strand::Context context{&start.root,   start.target,     nullptr,
                                  start.bearing, start.occupation, start.of_projectile};
    Strand& strand = strands.add(chain, start.root, context, false);
    strand.generation = generation_;
    if (start.press) chain.trace = traces.begin(start.user, start.press->button);
    if (chain.trace) strand.frame.node = chain.trace->add({&start.root, Trace::none, {}, now});
    cooldowns.spend(start.user, start.root, kind, now);
    return &strand;
}

void Runner::start(const Start& start) {
    if (Strand* strand = begin(start)) wake(*strand);
}

void Runner::start_and_run(const Start& start) {
    if (is_timed) {
        this->start(start);
        return run_due();
    }
    if (instant_runs_ == 0) instant_steps_ = 0;
    {
        const Scoped inside{instant_runs_, instant_runs_ + 1};
        if (Strand* strand = begin(start)) advance(*strand);
    }
    core.flush();
}

void Runner::begin_tick(Duration dt) {
    const Scoped allowed{effort_allowed_, effort_for(dt)};
    run_due();
}

void Runner::run_due() {
    // Last, since between ticks a deferred command may restore a save, which destroys this runner.
    if (run_due_unflushed()) core.flush();
}

bool Runner::run_due_unflushed() {
    if (is_running_due_) return false;
    const Scoped running{is_running_due_, true};
    ++pass_;
    constexpr std::size_t strands_in_the_cache = 2000;
    const bool looks_ahead = strands.capacity() > strands_in_the_cache;
    while (const Ticket* first = agenda.first_due(time.now)) {
        if (looks_ahead) on_next_ticket(*first);
        run_ticket(*agenda.take_due(time.now));
    }
    return true;
}

void Runner::run_ticket(Ticket& ticket) {
    const Scoped due{time.due, std::optional{ticket.due}};
    const Scoped generation{generation_, std::uint16_t{0}};
    if (ticket.is_attack)
        on_attack_due(ticket);
    else
        advance(static_cast<Strand&>(ticket));
    if (core.storage.ticking) core.flush();
}

void Runner::advance(Strand& strand) {
    // The limits on steps and depth are for one moment, so a chain that lets time pass may go on for ever.
    const bool is_new_moment = std::exchange(strand.ran_at, moment()) != moment();
    if (is_new_moment) strand.steps = strand.generation = 0;
    generation_ = static_cast<std::uint16_t>(strand.generation + 1);
    const auto leave = [&] {
        strand.running = false;
        if (strand.ended) strands.dispose(strand);
    };
    strand.running = true;
    try {
        const auto locked = core.lock(StoreCore::Lock::Entities);
        take_steps(strand);
    } catch (...) {
        strands.cancel(strand);
        leave();
        throw;
    }
    leave();
}

// Waking twice at one moment counts as a step, or an endless Repeat of nothing would take none.
bool Runner::admit_waking(Strand& strand) {
    if (strand.steps > 0) return admit(strand);
    strand.steps = 1;
    return true;
}

void Runner::take_steps(Strand& strand) {
    if (strand.frame.begun && !admit_waking(strand)) return;
    for (bool goes_on = true; goes_on;) {
        const Step& step = *strand.frame.step;
        const bool starts = !std::exchange(strand.frame.begun, true);
        if (starts) {
            if (!admit(strand)) return;
            strand.began = moment();
            stats.assumptions.note(step.assumed);
        }
        StepRun run{*this, strand};
        const Move move = starts ? step.behaviour->start(run) : step.behaviour->resume(run);
        if (strand.chain->outcome) note_in_outcome(run, move, *strand.chain->outcome);
        if (move.failed && strand.chain->trace) note_failure_in_trace(run, *strand.chain->trace);
        goes_on = !strand.ended && follow(strand, move);
    }
}

bool Runner::admit(Strand& strand) {
    if (!is_timed) return admit_instant(strand);
    Effort& effort = efforts_.at(strand.chain->user);
    if (effort.pass != pass_) effort = {pass_, 0};

    if (++strand.steps > most_steps)
        end_at_limit(strand, fmt::format("a chain ends after {} steps at one moment", most_steps));
    else if (strand.generation + strand.outer.size() > deepest)
        end_at_limit(strand, fmt::format("a chain ends when it nests more than {} deep", deepest));
    else if (++effort.steps > effort_allowed_)
        end_at_limit(strand, fmt::format("an entity's chains end after {} steps in one tick", effort_allowed_));
    return !strand.ended;
}

bool Runner::admit_instant(Strand& strand) {
    if (std::ranges::find(strand.outer, strand.frame.step, &Frame::step) != strand.outer.end())
        end_at_limit(strand,
                     "a chain came back to this interaction and ends here, since interactions take no time in "
                     "edition 1");
    else if (++instant_steps_ > most_steps)
        end_at_limit(strand, fmt::format("a chain ends after {} steps", most_steps));
    return !strand.ended;
}

// `outer` is the strand's call stack. A Call leaves its frame there, to be resumed when what it called has ended. A
// Branch is a tail call and leaves nothing, so a loop needs no room. Edition 1 keeps that frame too, marked as passed,
// since it ends a chain that meets a step which is already on the stack.
bool Runner::follow(Strand& strand, const Move& move) {
    if (move.kind == Move::Kind::Wait) agenda.schedule(strand, move.until);
    if (move.kind == Move::Kind::Wait || move.kind == Move::Kind::Sleep) return false;

    Frame next{move.to};
    if (strand.chain->trace) trace_move(strand, move, next);
    strand.failed = move.failed;
    if (!move.to) return step_out(strand);

    const bool is_over = move.kind != Move::Kind::Call;
    const bool keeps_frame = !is_over || !is_timed;
    if (keeps_frame) {
        strand.frame.passed = is_over;
        strand.outer.push_back(strand.frame);
    }
    strand.frame = next;
    return true;
}

bool Runner::step_out(Strand& strand) {
    while (!strand.outer.empty() && strand.outer.back().passed) strand.outer.pop_back();
    if (strand.outer.empty()) {
        strands.finish(strand);
        return false;
    }
    strand.frame = strand.outer.back();
    strand.outer.pop_back();
    return true;
}

// What follows a step stands beside it in the tree, and what is a part of it stands below.
void Runner::trace_move(Strand& strand, const Move& move, Frame& next) const {
    Trace& trace = *strand.chain->trace;
    const Trace::Index node = strand.frame.node;
    if (move.kind != Move::Kind::Call)
        trace.close(node, moment(), move.failed ? TracedStep::Outcome::Failed : TracedStep::Outcome::Succeeded);
    const bool is_beside = move.kind == Move::Kind::Branch && node != Trace::none;
    if (move.to) next.node = trace.add({move.to, is_beside ? trace.nodes[node].within : node, move.via, moment()});
}

Strand* Runner::fork(Strand& maker, const Step& root, const Strand::Context& context, std::string_view via) {
    if (maker.ended) return nullptr;
    Chain& chain = *maker.chain;
    if (strands.load(chain.user).forks >= most_forks) {
        end_at_limit(maker, fmt::format("a chain ends when its entity has {} forks", most_forks));
        return nullptr;
    }
    Strand& strand = strands.add(chain, root, context, true);
    strand.generation = static_cast<std::uint16_t>(generation_ + maker.outer.size());
    if (chain.trace) {
        Trace::Node node{&root, maker.frame.node, via, moment()};
        if (context.target != maker.context.target && core.entities.is_live(context.target))
            node.hit = core.entities.handle(context.target.slot);
        strand.frame.node = chain.trace->add(node);
    }
    wake(strand);
    return &strand;
}

void Runner::warn_of_limit(Slot user, const Step& at, const std::string& message) const {
    core.warn(user, at.span().diagnostic(Severity::Warning, "chain-limit", message));
}

void Runner::end_at_limit(Strand& strand, const std::string& message) {
    const Chain* chain = strand.chain;
    warn_of_limit(chain->user, *strand.frame.step, message);
    strands.cancel(strand);
    strands.cancel_if(chain->user, [&](const Strand& other) { return other.chain == chain; });
}

}  // namespace tickwell::detail
