#include "npc/sleepers.hpp"

namespace tickwell::detail {

Sleepers::Sleepers(StatsModule& stats, const TimeModule& time, Pool<NpcState>& states, Pool<Timers>& timers)
    : core_(stats.core), stats_(stats), time_(time), states_(states), timers_(timers) {}

void Sleepers::begin_round(Duration dt) {
    const Instant game_time = time_.game().instant();
    const bool clock_went_back = game_time < std::exchange(last_game_time_, game_time);
    if (clock_went_back) wake_everyone();
    const auto rouse_one = [this](Slot slot) { rouse(slot); };
    moments_.wake_due(time_.now.count(), rouse_one);
    game_seconds_.wake_due(game_time.seconds, rouse_one);

    dt_ = dt;
    elapsed_ += dt;
    count_assumptions(1);
    reached_ = 0;
}

bool Sleepers::reach(Slot slot) {
    reached_ = slot;
    if (is_asleep(slot)) {
        if (const Routine& routine = routines_.at(slot); reads_the_same(routine))
            repeat(slot, routine, 1);
        else
            rouse(slot);
    }
    reached_ = slot + 1;
    if (is_asleep(slot)) return false;
    in_turn_ = slot;
    watch.begin();
    return true;
}

void Sleepers::fall_asleep(Slot slot, bool timers_run) {
    if (watch.is_restless || !core_.takes_shortcuts) return;
    if (watch.moment <= time_.now + dt_ || watch.game_second <= last_game_time_.seconds) return;

    if (watch.vicinity.radius >= 0) {
        if (!listeners_.fits(core_.entities.slot_count())) {
            asleep_.for_each([this](Slot other) {
                if (listeners_.vicinity_of(other).radius >= 0) rouse(other);
            });
            listeners_.grow(core_.entities.slot_count());
        }
        listeners_.add(slot, stats_.facts.position(slot), watch.vicinity);
    }
    if (!watch.routine.empty())
        (routines_.contains(slot) ? routines_.at(slot) : routines_.put(slot, {})) = watch.routine;
    for (const auto& [assumed, count] : watch.routine.assumed) standing_assumptions_[assumed] += count;
    if (timers_run) settled_at_.at(slot) = elapsed_;
    moments_.set(slot, watch.moment.count());
    game_seconds_.set(slot, watch.game_second);

    timed_.assign(slot, timers_run);
    unvisited_.assign(slot, !watch.routine.needs_visits());
    asleep_.set(slot);
}

void Sleepers::abandon_round() {
    wake_everyone();
    end_round();
}

void Sleepers::disturb(Slot slot) {
    wake(slot);
    if (listeners_.empty()) return;
    listeners_.wake_near(stats_.facts.position(slot), stats_.facts.has(slot, Mark::Player),
                         [this](Slot listener) { rouse(listener); });
}

void Sleepers::settle(Slot slot) {
    if (!timed_.test(slot)) return;
    const Duration last_turn = is_ahead(slot) ? elapsed_ - dt_ : elapsed_;
    const Duration missed = last_turn - std::exchange(settled_at_.at(slot), last_turn);
    for (auto& [name, timer] : timers_.at(slot).entries)
        if (timer.state == TimerState::Running && timer.rate == 1) timer.time_left -= missed;
}

void Sleepers::rouse(Slot slot) {
    settle(slot);
    if (Routine* routine = routines_.find(slot)) {
        for (const auto& [assumed, count] : routine->assumed) {
            standing_assumptions_[assumed] -= count;
            // The round counted these as it began, and its turn will count its own.
            if (is_ahead(slot)) stats_.assumptions.take_back(assumed, count);
        }
        routine->clear();
    }
    listeners_.remove(slot);
    moments_.erase(slot);
    game_seconds_.erase(slot);
    for (Bitset* bits : {&asleep_, &unvisited_, &timed_}) bits->reset(slot);
}

void Sleepers::wake_everyone() {
    asleep_.for_each([this](Slot slot) { rouse(slot); });
}

bool Sleepers::reads_the_same(const Routine& routine) const {
    return std::ranges::all_of(routine.readings, [this](const Routine::Reading& seen) {
        return stats_.table.value(seen.slot, seen.stat) == seen.value &&
               stats_.table.bounds(seen.slot, seen.stat) == seen.bounds;
    });
}

// Only the last turn's draws leave anything behind but their count.
void Sleepers::repeat_draws(NpcState& npc, const Routine& routine, std::uint64_t times) const {
    npc.draws += routine.draws * (times - 1);
    for (const Instruction* node : routine.empty_picks) {
        npc.draw();
        if (node->pick_seconds)
            npc.cells[node->pick + 1] = npc.draw_deadline(time_.now - npc.origin, *node->pick_seconds);
    }
}

void Sleepers::repeat(Slot slot, const Routine& routine, std::uint64_t times) {
    if (!routine.empty_picks.empty()) repeat_draws(states_.at(slot), routine, times);
    if (routine.actions.empty()) return;
    const Entity entity = core_.entities.handle(slot);
    const Uuid uuid = core_.entities.uuid(slot);
    for (const act::Host* action : routine.actions)
        actions_.current.push_back({entity, uuid, action->type, Node{action->fields}, times});
}

void Sleepers::count_assumptions(std::uint64_t rounds) {
    for (const auto& [assumed, count] : standing_assumptions_) stats_.assumptions.note(assumed, count * rounds);
}

std::uint64_t Sleepers::quiet_ticks(Duration dt, std::uint64_t most) const {
    if (time_.game().instant() < last_game_time_) return 0;
    for (std::size_t word = 0; word < asleep_.word_count(); ++word) {
        bool all_the_same = true;
        for_each_bit(asleep_.word(word) & ~unvisited_.word(word), word,
                     [&](Slot slot) { all_the_same = all_the_same && reads_the_same(*routines_.find(slot)); });
        if (!all_the_same) return 0;
    }
    const std::uint64_t by_moments = ticks_before(Duration{moments_.earliest()} - time_.now, dt, most);
    return time_.ticks_before_second(game_seconds_.earliest(), dt, by_moments);
}

void Sleepers::skip(Duration dt, std::uint64_t ticks) {
    elapsed_ += times(dt, ticks);
    last_game_time_ = time_.game().instant();
    count_assumptions(ticks);
    for (std::size_t word = 0; word < asleep_.word_count(); ++word)
        for_each_bit(asleep_.word(word) & ~unvisited_.word(word), word,
                     [&](Slot slot) { repeat(slot, routines_.at(slot), ticks); });
}

Watch Sleepers::watch_of(Slot slot) const {
    const Routine* routine = routines_.find(slot);
    return {false, Duration{moments_.of(slot)}, game_seconds_.of(slot), listeners_.vicinity_of(slot),
            routine ? *routine : Routine{}};
}

}  // namespace tickwell::detail
