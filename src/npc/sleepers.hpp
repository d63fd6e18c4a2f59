#pragma once

#include <map>

#include "npc/listeners.hpp"
#include "npc/npc_state.hpp"
#include "npc/wake_times.hpp"
#include "stats/stats_module.hpp"

namespace tickwell::detail {

/// The NPCs whose next turn is known to be the same as their last, and so is not taken.
///
/// None of this is state. Waking an NPC is always safe, and a restored world starts with everybody awake. What a
/// sleeper's turns would have done besides deciding is made up for: its actions and draws are repeated, its assumptions
/// are counted, and its timers are brought up to date when it wakes or somebody reads them.
class Sleepers {
public:
    Sleepers(StatsModule& stats, const TimeModule& time, Pool<NpcState>& states, Pool<Timers>& timers);

    [[nodiscard]] const Bitset& asleep() const { return asleep_; }
    [[nodiscard]] bool is_asleep(Slot slot) const { return asleep_.test(slot); }
    /// The slots of a word that a round passes over.
    [[nodiscard]] Word unvisited(std::size_t word) const { return unvisited_.word(word); }

    /// Wakes those whose time has come. Until `end_round`, slots are reached in rising order.
    void begin_round(Duration dt);
    /// Returns whether that NPC must take its turn. If not, its routine has been repeated.
    bool reach(Slot slot);
    /// After its turn. It sleeps if `watch` allows.
    void fall_asleep(Slot slot, bool timers_run);
    void end_round() { reached_ = no_index; }
    /// For a round that a host's exception has ended, so that the rest had no turn.
    void abandon_round();

    void wake(Slot slot) {
        if (slot == in_turn_) watch.is_restless = true;
        if (is_asleep(slot)) rouse(slot);
    }
    /// An entity has come, moved or changed, or is about to. Wakes it, and those who may notice.
    void disturb(Slot slot);
    /// Brings a sleeper's timers up to date.
    void settle(Slot slot);

    /// How many ticks can pass before a sleeper wakes.
    [[nodiscard]] std::uint64_t quiet_ticks(Duration dt, std::uint64_t most) const;
    void skip(Duration dt, std::uint64_t ticks);

    /// What a sleeper waits for, as its last turn left it.
    [[nodiscard]] Watch watch_of(Slot slot) const;

    /// Of the turn that is being taken.
    Watch watch;

private:
    void rouse(Slot slot);
    void wake_everyone();
    /// Whether this round has yet to get to it.
    [[nodiscard]] bool is_ahead(Slot slot) const { return slot >= reached_; }
    [[nodiscard]] bool reads_the_same(const Routine& routine) const;
    void repeat(Slot slot, const Routine& routine, std::uint64_t times);
    void repeat_draws(NpcState& npc, const Routine& routine, std::uint64_t times) const;
    void count_assumptions(std::uint64_t rounds);

    StoreCore& core_;
    StatsModule& stats_;
    const TimeModule& time_;
    Pool<NpcState>& states_;
    Pool<Timers>& timers_;
    Channel<ActionReached>& actions_ = core_.channel<ActionReached>();

    /// Those that sleep; of them, those with nothing to repeat and no stat to compare; and those with a timer.
    Bitset asleep_, unvisited_, timed_;
    WakeTimes moments_, game_seconds_;
    Listeners listeners_;
    /// Emptied at waking, and kept for its memory.
    Pool<Routine> routines_;
    /// What all sleepers assume in one round.
    std::map<Assumed, std::uint64_t> standing_assumptions_;

    /// The sum of every round's `dt`, and that sum when each sleeper's timers were last right.
    Duration elapsed_{};
    Column<Duration> settled_at_;
    Duration dt_{};
    /// The first slot that this round has not dealt with, and the NPC that took the last turn.
    Slot reached_ = no_index, in_turn_ = no_index;
    Instant last_game_time_ = first_instant;
};

}  // namespace tickwell::detail
