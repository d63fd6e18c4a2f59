#pragma once

#include "damage/damage_module.hpp"
#include "interactions/combos.hpp"
#include "interactions/cooldowns.hpp"
#include "interactions/strands.hpp"

namespace tickwell::detail {

/// How a chain starts.
struct Start {
    const Step& root;
    Slot user;
    Identity target{};
    std::span<const Identity> targets{};
    Chain::Tool tool{};
    Duration hold{};
    float bearing = 0;
    Occupation occupation{};
    std::optional<Chain::Press> press{};
    bool of_projectile = false;
    /// If there is one, the chain keeps it up to date.
    std::shared_ptr<ChainOutcome> outcome{};
};

/// The interpreter: it starts chains, and takes each from step to step until it must wait. It loops and does not
/// recurse, so that a chain can stop anywhere and be saved.
///
/// Edition 1 runs on it too. Its steps never wait or fork, so a chain runs to its end in the call that starts it.
class Runner {
public:
    /// docs/reference/combat.md states these.
    static constexpr std::size_t most_steps = 1000, deepest = 128, most_chains = 64, most_forks = 4096;

    Runner(DamageModule& damage, const InteractionCatalogue& interactions, const Setup& setup);

    /// Spends the root's cooldown and makes its chain, which is yet to be scheduled. Null if the cooldown is not
    /// ready, or a limit is reached.
    Strand* begin(const Start& start);
    /// The same, and schedules it.
    void start(const Start& start);
    /// The same, and runs all that is due.
    void start_and_run(const Start& start);

    /// Runs all that is due. Inside a step it does nothing, since that is being done already.
    void run_due();
    /// The same, for a caller that has more to do before the deferred commands run. If this returns true, that caller
    /// must flush them, as the last thing that it does.
    [[nodiscard]] bool run_due_unflushed();
    /// For the start of a tick, whose length sets how much work it may do.
    void begin_tick(Duration dt);
    /// Runs a strand until it waits or ends. Only as a part of `run_due`.
    void advance(Strand& strand);

    /// Schedules a fork of the strand that is running. Null if that is past a limit, which ends the chain.
    Strand* fork(Strand& maker, const Step& root, const Strand::Context& context, std::string_view via);
    void wake(Strand& strand) { agenda.schedule(strand, moment()); }

    [[nodiscard]] Duration moment() const { return time.moment(); }
    /// A hint for the cache: what any step of this entity's reads.
    void fetch(Slot user) const {
        efforts_.fetch(user);
        strands.fetch(user);
        core.entities.fetch(user);
    }
    /// What an entity holds in a hand. It has no vars if that is nothing.
    [[nodiscard]] Chain::Tool tool_in(Slot slot, GearSlot hand) const;
    [[nodiscard]] bool is_living(Identity who) const {
        return core.entities.is_live(who) && stats.vitals.alive(who.slot);
    }

    StoreCore& core;
    TimeModule& time;
    StatsModule& stats;
    EffectsModule& effects;
    Pipeline& pipeline;
    const DamageCatalogue& damage_catalogue;
    const InteractionCatalogue& catalogue;
    /// In a client's world of one, a step that fails for what only the server knows waits instead.
    [[nodiscard]] bool predicts() const { return std::as_const(core.store).resource<Setup>().predicts; }

    /// Edition 2.
    const bool is_timed;
    const Program& program;
    /// The effect that breaks a guard, if some pack has it.
    const std::optional<EffectIndex> stamina_broken;

    Agenda agenda;
    Strands strands;
    Cooldowns cooldowns;
    Combos combos;
    Traces traces;
    /// The ticket of an attack has come up.
    std::function<void(Ticket&)> on_attack_due;
    /// That ticket is about to run. It is called only when there are too many strands for the cache.
    std::function<void(const Ticket&)> on_next_ticket = [](const Ticket&) {};

private:
    /// The steps that an entity has taken in one tick or call.
    struct Effort {
        std::uint32_t pass = 0, steps = 0;
    };

    void run_ticket(Ticket& ticket);
    void take_steps(Strand& strand);
    /// Whether a strand that was waiting may go on.
    bool admit_waking(Strand& strand);
    /// Whether the strand may take another step. If not, its chain has ended.
    bool admit(Strand& strand);
    bool admit_instant(Strand& strand);
    /// Returns whether the strand goes on at once.
    bool follow(Strand& strand, const Move& move);
    bool step_out(Strand& strand);
    void trace_move(Strand& strand, const Move& move, Frame& next) const;
    void warn_of_limit(Slot user, const Step& at, const std::string& message) const;
    void end_at_limit(Strand& strand, const std::string& message);

    bool is_running_due_ = false;
    /// Of what is started at present: one more than that of the strand that is running.
    std::uint16_t generation_ = 0;
    Column<Effort> efforts_;
    std::uint32_t pass_ = 0, effort_allowed_;
    /// In edition 1 a host's interaction may run a chain inside another. They share one count of steps.
    std::size_t instant_runs_ = 0, instant_steps_ = 0;
};

}  // namespace tickwell::detail
