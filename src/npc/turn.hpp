#pragma once

#include "npc/breeding.hpp"
#include "npc/role_changes.hpp"
#include "npc/surroundings.hpp"

namespace tickwell::detail {

/// What all NPCs' turns in one tick share.
struct Round {
    Round(Population& population, Surroundings& grids, RoleChanges& role_changes, Fighting& fights, Breeding& broods,
          Duration length, std::vector<Cell>& scratch, Watch& notes)
        : npcs(population),
          surroundings(grids),
          changes(role_changes),
          fighting(fights),
          breeding(broods),
          dead(population.stats.facts.bits(Mark::Dead)),
          dt(length),
          game_time(population.time.game().instant()),
          hour(static_cast<double>(game_time.time_of_day().hours().count())),
          scaled_time(scaled_time_at(game_time)),
          matched_once(scratch),
          watch(notes) {}

    Population& npcs;
    Surroundings& surroundings;
    RoleChanges& changes;
    Fighting& fighting;
    Breeding& breeding;
    const Bitset& dead;
    Duration dt;
    Instant game_time;
    double hour, scaled_time;
    /// The Once cells of the sensors that have matched, which are spent only if their instruction runs.
    std::vector<Cell>& matched_once;
    Watch& watch;
};

/// One NPC's part of a tick. turn.cpp has the instructions, sensing.cpp what all sensors share, and acting.cpp
/// the actions.
///
/// Whatever reads something that can change tells the Watch, and whatever writes calls `changed`. So a turn that only
/// read knows for how long the NPC can sleep.
class Turn {
public:
    Turn(const Round& round, Slot slot)
        : round_(round),
          npcs_(round.npcs),
          watch_(round.watch),
          slot_(slot),
          npc_(npcs_.states.at(slot)),
          clock_(npcs_.clock(npc_)) {}

    /// Returns whether a timer of the NPC's is running.
    bool take();
    /// Whether the sensor matches, leaving no trace. A host's sensor is not asked, and does not match.
    [[nodiscard]] bool peek(const SensorDef& sensor);

    // The rest of the public members are what a Sense works with.

    [[nodiscard]] const Round& round() const { return round_; }
    [[nodiscard]] Population& npcs() const { return npcs_; }
    [[nodiscard]] Watch& watch() const { return watch_; }
    [[nodiscard]] Slot slot() const { return slot_; }
    [[nodiscard]] NpcState& npc() const { return npc_; }
    /// While this holds, a sensor must change nothing.
    [[nodiscard]] bool is_peeking() const { return peeking_; }

    /// What has hurt the NPC since its last turn.
    struct Hurt {
        bool by_attacker = false, otherwise = false;
        Identity attacker{};
    };
    [[nodiscard]] const Hurt& hurt() const { return hurt_; }
    /// Whether a player's interaction is being handled, and no sensor has taken it yet.
    bool take_interaction() { return std::exchange(use_left_, false); }

    /// `subject` is the NPC for a sensor, and the entity in question for a filter.
    bool matches(const SensorDef& sensor, Slot subject);
    bool passes(const Sensors& filters, Slot subject);
    [[nodiscard]] bool is_in(State state) const {
        return (state.main == npc_.state.main || state.main == no_index) &&
               (state.sub == no_index || state.sub == npc_.state.sub);
    }
    bool ask_stand_in(const StandInUse& use);
    /// Makes it the one whom the instruction's actions are about.
    void found(Slot who) { found_ = who; }
    /// The same, and keeps it as the target of that name, if there is a name.
    void remember(Label target, Identity who);
    void assume(Assumed assumed) {
        if (assumed == Assumed::Nothing || peeking_) return;
        npcs_.stats.assumptions.note(assumed);
        watch_.assume(assumed);
    }

    void changed(bool really = true) const { watch_.is_restless |= really; }
    /// Whether the NPC's own clock has reached that.
    [[nodiscard]] bool has_come(Duration moment) const {
        if (clock_ < moment) watch_.until(std::min(moment, max_duration) + npc_.origin);
        return clock_ >= moment;
    }
    /// Its slot, if it is live. It is watched for whatever happens to it.
    std::optional<Slot> follow(Identity who) const;
    [[nodiscard]] std::optional<Slot> target(Label name) const;

    [[nodiscard]] double value(const Number& number) const { return number.value(npc_.role_seed); }
    [[nodiscard]] bool contains(const Range& range, double number) const {
        return number >= value(range.lowest) && number <= value(range.highest);
    }
    Duration draw_time(const Range& seconds) { return npc_.draw_time(value(seconds.lowest), value(seconds.highest)); }
    std::int64_t deadline_after(const Range& seconds) { return npc_.draw_deadline(clock_, seconds); }
    [[nodiscard]] bool is_over(std::int64_t deadline) const {
        return deadline <= 0 || has_come(Duration{deadline - 1});
    }
    /// Calls a host's sensor, action or state evaluator. Only a sensor has a `promise`.
    template <class Answer>
    Answer ask_host(const std::function<Answer(const NpcContext&)>& host, std::optional<Duration>* promise = nullptr) {
        changed(promise == nullptr);
        Store& store = npcs_.core.store;
        const EntityTable& entities = npcs_.core.entities;
        const Entity entity = entities.handle(slot_);
        const auto target = action_target();
        Stats stats{store, entity};
        Actor actor{store, entity};
        Npc npc{store, entity};
        // The host may have removed the component, which is public.
        ValueStore& values = npcs_.values.contains(slot_) ? npcs_.values.at(slot_) : npcs_.values.put(slot_, {});
        return host({store,
                     entity,
                     stats,
                     actor,
                     npc,
                     Clock{store},
                     target ? std::optional{entities.handle(*target)} : std::nullopt,
                     values,
                     round_.dt,
                     {promise}});
    }

private:
    static constexpr Slot nobody = no_index;

    template <class T>
    void change(T& own, const T& value) const {
        changed(std::exchange(own, value) != value);
    }

    void catch_up();
    void answer_interactors(bool runs);
    void clear_cells(Cell first, Cell end, ClearedBy level);
    void follow_instructions(bool has_news);
    /// Returns whether one is still running.
    bool run_timers();
    void evaluate_state();
    /// Returns the node that ended the list, if one did.
    const Instruction* run(std::span<const Instruction> nodes);
    const Instruction* run_picked(const Instruction& node);
    [[nodiscard]] bool stopped() const { return leaving_ || round_.dead.test(slot_); }

    bool ready(const ActionDef& action);
    [[nodiscard]] bool lacks_target(const ActionDef& action) const;
    /// Whether the last attack, or the last batch of this Spawn, is over.
    bool is_free_for(const ActionDef& action);
    /// Each returns whether the action is done.
    bool perform(const ActionDef& action);
    bool perform_list(const act::List& list);
    /// Of a blocking list.
    bool perform_next(const act::List& list);
    template <class Form>
    bool does(const Form& form, const ActionDef& action);
    [[nodiscard]] bool spent(Cell once) const { return once != no_index && npc_.cells[once] != 0; }
    [[nodiscard]] std::optional<Slot> action_target() const;

    /// An index from 1, by `weight(index from 0)`; 0 if no weight is above 0.
    std::int64_t draw_weighted(std::size_t count, const std::function<double(std::size_t)>& weight);

    const Round& round_;
    Population& npcs_;
    Watch& watch_;
    Slot slot_;
    NpcState& npc_;
    Duration clock_;
    /// The entity that the enclosing sensors found, and the player whose interaction is being handled.
    Slot found_ = nobody, interactor_ = nobody;
    Hurt hurt_{};
    bool use_left_ = false, leaving_ = false, peeking_ = false;
};

}  // namespace tickwell::detail
