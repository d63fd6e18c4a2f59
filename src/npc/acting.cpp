#include "npc/turn.hpp"

namespace tickwell::detail {
namespace {

Duration timer_time(double seconds) { return std::max(from_seconds(seconds), Duration::zero()); }
double timer_rate(double rate) { return std::clamp(rate, 0.0, fastest_timer); }

}  // namespace

template <class Form>
bool Turn::does(const Form& /*form*/, const ActionDef& /*action*/) {
    static_assert(std::is_same_v<Form, act::Nothing> || std::is_same_v<Form, act::MissingFile>);
    return true;
}

template <>
bool Turn::does(const act::List& form, const ActionDef& /*action*/) {
    return perform_list(form);
}

template <>
bool Turn::does(const act::ChangeRole& form, const ActionDef& action) {
    if (form.role && npcs_.catalogue.roles[*form.role].spawnable) {
        changed();
        round_.changes.request(slot_, npcs_.catalogue.roles[*form.role],
                               {form.change_appearance, std::string{form.state}, form.keep_health});
    } else if (std::exchange(npc_.cells[form.warned], 1) == 0) {
        const std::string cause = find_role(AssetData::of(npcs_.stats.assets), form.id).error().message;
        npcs_.core.warn(slot_, action.source->span.diagnostic(Severity::Warning, "role-refused",
                                                              "this role change is refused: " + cause));
    }
    return true;
}

template <>
bool Turn::does(const act::SetState& form, const ActionDef& /*action*/) {
    if (const EvaluatorState* evaluator = npcs_.evaluators.find(slot_); !evaluator || !evaluator->on)
        npcs_.set_state(npc_, form.state, form.clear);
    return true;
}

template <>
bool Turn::does(const act::Timeout& form, const ActionDef& /*action*/) {
    std::int64_t& deadline = npc_.cells[form.deadline];
    if (!form.delay_after || deadline == 0) {
        if (!form.inner.empty() && !spent(form.inner[0].once) && !perform(form.inner[0])) return false;
        if (form.delay_after) change(deadline, deadline_after(form.seconds));
    }
    if (!is_over(deadline)) return false;
    change(deadline, std::int64_t{0});
    return true;
}

template <>
bool Turn::does(const act::Pick& form, const ActionDef& /*action*/) {
    std::int64_t& chosen = npc_.cells[form.chosen];
    if (chosen <= 0 || chosen > std::ssize(form.actions))
        chosen = draw_weighted(form.actions.size(), [&](std::size_t index) {
            return spent(form.actions[index].once) || lacks_target(form.actions[index]) ? 0
                                                                                        : value(form.weights[index]);
        });
    if (chosen == 0) return true;
    const ActionDef& picked = form.actions[static_cast<std::size_t>(chosen - 1)];
    if (!lacks_target(picked) && (!ready(picked) || !perform(picked))) return false;
    change(chosen, std::int64_t{0});
    return true;
}

template <>
bool Turn::does(const act::SetFlag& form, const ActionDef& /*action*/) {
    const bool on = value(form.truth) != 0;
    // Others can sense its flags.
    if (on != (npc_.flags.find(form.name) != nullptr)) npcs_.sleepers.disturb(slot_);
    if (on)
        npc_.flags.put(form.name, true);
    else
        npc_.flags.erase(form.name);
    return true;
}

template <>
bool Turn::does(const act::SetAlarm& form, const ActionDef& /*action*/) {
    const auto [shortest, longest] = form.range;
    if (shortest == GameSpan{} && longest == GameSpan{}) {
        changed(npc_.alarms.find(form.name) != nullptr);
        npc_.alarms.erase(form.name);
        return true;
    }
    changed();
    const double spread = static_cast<double>(longest.seconds - shortest.seconds) +
                          static_cast<double>(longest.nanoseconds - shortest.nanoseconds) / nanoseconds_per_second;
    const double extra = spread > 0 ? spread * unit_interval(npc_.draw()) : 0;
    const Instant due =
        add(round_.game_time, shortest.seconds + static_cast<std::int64_t>(extra),
            shortest.nanoseconds + static_cast<std::int64_t>((extra - std::floor(extra)) * nanoseconds_per_second));
    npc_.alarms.put(form.name, std::min(due, last_instant));
    return true;
}

template <>
bool Turn::does(const act::StartTimer& form, const ActionDef& /*action*/) {
    Timers& timers = npcs_.timers.at(slot_);
    if (timers.find(form.name)) return true;
    changed();
    timers.put(form.name, {TimerState::Running, form.repeating, draw_time(form.seconds), timer_rate(value(form.rate)),
                           value(form.restart_seconds.lowest), value(form.restart_seconds.highest)});
    return true;
}

template <>
bool Turn::does(const act::ControlTimer& form, const ActionDef& /*action*/) {
    using Kind = act::ControlTimer::Kind;
    Timer* timer = npcs_.timers.contains(slot_) ? npcs_.timers.at(slot_).find(form.name) : nullptr;
    if (!timer) return true;
    if (form.kind == Kind::Restart || form.kind == Kind::Stop) {
        changed(form.kind == Kind::Restart);
        change(timer->state, form.kind == Kind::Stop ? TimerState::Stopped : TimerState::Running);
        change(timer->time_left,
               form.kind == Kind::Stop ? Duration::zero() : npc_.draw_time(timer->shortest, timer->longest));
    } else if (timer->state != TimerState::Stopped) {
        change(timer->state, form.kind == Kind::Pause ? TimerState::Paused : TimerState::Running);
    }
    return true;
}

template <>
bool Turn::does(const act::ModifyTimer& form, const ActionDef& /*action*/) {
    Timer* timer = npcs_.timers.contains(slot_) ? npcs_.timers.at(slot_).find(form.name) : nullptr;
    if (!timer) return true;
    changed();
    if (form.set) timer->time_left = timer_time(value(*form.set));
    if (form.add)
        timer->time_left =
            std::clamp(timer->time_left + from_seconds(value(*form.add)), Duration::zero(), max_duration);
    if (form.rate) timer->rate = timer_rate(value(*form.rate));
    return true;
}

template <>
bool Turn::does(const act::SetStat& form, const ActionDef& /*action*/) {
    if (!form.stat) return true;
    StatTable& table = npcs_.stats.table;
    const Routine::Reading before{slot_, *form.stat, table.value(slot_, *form.stat), table.bounds(slot_, *form.stat)};
    watch_.read(before);
    const float after =
        table.write(slot_, *form.stat, form.add ? Operation::Add : Operation::Set, to_float(value(form.value)));
    changed(after != before.value);
    return true;
}

template <>
bool Turn::does(const act::ApplyEffect& form, const ActionDef& /*action*/) {
    const std::optional<Slot> bearer = form.on_target ? action_target() : slot_;
    if (!form.effect || !bearer) return true;
    changed();
    npcs_.effects.apply(*bearer, *form.effect);
    return true;
}

template <>
bool Turn::does(const act::Beacon& form, const ActionDef& /*action*/) {
    const std::optional<Slot> about = form.target == no_index ? slot_ : target(form.target);
    if (!about) return true;
    watch_.look_around(value(form.range), true);
    const Duration lifetime = value(form.seconds) < 0 ? max_duration : from_seconds(value(form.seconds));
    const Facts& facts = npcs_.stats.facts;
    const bool reaches_all = !form.audience || !npcs_.has_combat;
    round_.surroundings.grid(false).search(
        facts.position(slot_), value(form.range), [&](Identity who, double /*squared*/) {
            BeaconSupport* inbox = who.slot == slot_ ? nullptr : npcs_.beacons.find(who.slot);
            Letter* letter = inbox ? inbox->find(form.message) : nullptr;
            if (!letter || !(reaches_all || form.audience->contains(npcs_.member(who.slot, npc_))))
                return Grid::Next::Entity;
            *letter = {npcs_.core.entities.identity(*about), facts.position(*about),
                       npcs_.clock(npcs_.states.at(who.slot)) + lifetime};
            npcs_.sleepers.wake(who.slot);
            changed();
            return Grid::Next::Entity;
        });
    return true;
}

template <>
bool Turn::does(const act::SetTarget& form, const ActionDef& /*action*/) {
    changed(form.release ? npc_.targets.find(form.target) != nullptr : interactor_ != nobody);
    if (form.release)
        npc_.targets.erase(form.target);
    else if (interactor_ != nobody)
        npc_.targets.put(form.target, npcs_.core.entities.identity(interactor_));
    return true;
}

template <>
bool Turn::does(const act::Reset& form, const ActionDef& /*action*/) {
    npc_.has_news = true;
    npc_.resets_all |= form.names.empty();
    for (std::uint32_t index = 0; index < npc_.role->named_cells.size(); ++index)
        if (std::ranges::count(form.names, npc_.role->named_cells[index].name) > 0) npc_.resets.push_back(index);
    return true;
}

template <>
bool Turn::does(const act::ToggleEvaluator& form, const ActionDef& /*action*/) {
    if (EvaluatorState* evaluator = npcs_.evaluators.find(slot_)) change(evaluator->on, form.on);
    return true;
}

template <>
bool Turn::does(const act::Appearance& form, const ActionDef& /*action*/) {
    if (npc_.appearance != form.name) npcs_.stats.facts.restyled.set(slot_);
    change(npc_.appearance, form.name);
    return true;
}

template <>
bool Turn::does(const act::Despawn& /*form*/, const ActionDef& /*action*/) {
    Store& store = npcs_.core.store;
    store.defer(npcs_.core.entities.handle(slot_), [&store](Entity entity) { store.despawn(entity); });
    changed();
    return leaving_ = true;
}

template <>
bool Turn::does(const act::Die& /*form*/, const ActionDef& /*action*/) {
    changed();
    npcs_.stats.vitals.kill(slot_);
    return true;
}

template <>
bool Turn::does(const act::Host& form, const ActionDef& /*action*/) {
    if (form.run) return ask_host(form.run);
    watch_.routine.actions.push_back(&form);
    npcs_.core.emit(npcs_.reached,
                    {npcs_.core.entities.handle(slot_), npcs_.core.entities.uuid(slot_), form.type, Node{form.fields}});
    return true;
}

template <>
bool Turn::does(const act::Attack& form, const ActionDef& action) {
    does(form.event, action);
    const std::optional<Slot> target = action_target();
    if (!npcs_.has_combat || !target) return true;

    changed();
    const AttackDef& attack = npc_.role->combat.attacks[form.index];
    round_.fighting.state(slot_).pause_ends = later(clock_, draw_time(attack.pause_seconds));
    // As in the game, an attack that cannot start has spent its pause all the same.
    std::ignore = round_.fighting.launch(npc_, attack, *target);
    return true;
}

template <>
bool Turn::does(const act::Spawn& form, const ActionDef& action) {
    if (!npcs_.has_combat) return does(form.event, action);
    changed();
    if (round_.breeding.may_begin(npc_, form.index)) round_.breeding.begin(npc_, form.index);
    return true;
}

template <>
bool Turn::does(const act::OverrideAttitude& form, const ActionDef& action) {
    if (!npcs_.has_combat) return does(form.event, action);
    const std::optional<Slot> target = action_target();
    changed(target.has_value());
    if (target) round_.fighting.override_attitude(npc_, *target, form.attitude, timer_time(value(form.seconds)));
    return true;
}

bool Turn::is_free_for(const ActionDef& action) {
    if (std::holds_alternative<act::Attack>(action.form)) {
        const FightState* fight = round_.fighting.states.find(slot_);
        if (fight && !has_come(fight->pause_ends)) return false;
        // When a swing will end is not known ahead.
        changed();
        return !round_.fighting.is_swinging(slot_);
    }
    const auto* spawn = std::get_if<act::Spawn>(&action.form);
    if (!spawn || round_.breeding.may_begin(npc_, spawn->index)) return true;

    // It never runs, so this is the only place to say why.
    const std::optional<AssetIndex> kind = npc_.role->combat.spawns[spawn->index].role;
    if (!kind) assume(action.assumed);
    changed(kind.has_value());
    if (kind && !npcs_.catalogue.roles[*kind].spawnable)
        npcs_.stats.assumptions.note({Assumption::Kind::Missing, Assumption::Remedy::None,
                                      npcs_.catalogue.roles[*kind].id, action.source->span, "role",
                                      "nothing is spawned"});
    return false;
}

// Reaching a Timeout is what starts it, so this is not a pure question.
bool Turn::ready(const ActionDef& action) {
    if (spent(action.once)) return false;
    if (const auto* timeout = std::get_if<act::Timeout>(&action.form)) {
        std::int64_t& deadline = npc_.cells[timeout->deadline];
        if (timeout->delay_after && deadline != 0) return true;
        if (!timeout->delay_after && deadline == 0) change(deadline, deadline_after(timeout->seconds));
        return is_over(deadline) &&
               (timeout->inner.empty() || spent(timeout->inner[0].once) || ready(timeout->inner[0]));
    }
    if (const auto* list = std::get_if<act::List>(&action.form); list && list->atomic && list->position == no_index)
        return std::ranges::count_if(list->actions, [&](const ActionDef& part) { return !ready(part); }) == 0;
    return !lacks_target(action) && (!npcs_.has_combat || is_free_for(action));
}

bool Turn::lacks_target(const ActionDef& action) const {
    const auto* effect = std::get_if<act::ApplyEffect>(&action.form);
    const bool aims =
        std::holds_alternative<act::Attack>(action.form) || std::holds_alternative<act::OverrideAttitude>(action.form);
    const bool needs_target = effect ? effect->on_target : aims && npcs_.has_combat;
    return needs_target && !action_target();
}

bool Turn::perform(const ActionDef& action) {
    assume(action.assumed);
    const bool done = std::visit([&](const auto& form) { return does(form, action); }, action.form);
    if (done && action.once != no_index) change(npc_.cells[action.once], std::int64_t{1});
    return done;
}

bool Turn::perform_list(const act::List& list) {
    if (list.position == no_index) {
        // Every one is asked, so that all its Timeouts start together.
        if (list.atomic &&
            std::ranges::count_if(list.actions, [&](const ActionDef& action) { return !ready(action); }) > 0)
            return false;
        for (const ActionDef& action : list.actions)
            if (ready(action)) perform(action);
        return true;
    }
    // A list of one action comes round to where it was, which is no change.
    const std::int64_t position_before = npc_.cells[list.position];
    const bool is_done = perform_next(list);
    changed(npc_.cells[list.position] != position_before);
    return is_done;
}

bool Turn::perform_next(const act::List& list) {
    std::int64_t& position = npc_.cells[list.position];
    const auto at_end = [&] { return position < 0 || position >= std::ssize(list.actions); };
    const auto next = [&]() -> const ActionDef& { return list.actions[static_cast<std::size_t>(position)]; };
    while (!at_end() && spent(next().once)) ++position;
    if (!at_end()) {
        const std::int64_t started_at = position;
        if (!ready(next()) || !perform(next())) return false;
        // A transition's own State action may have started it anew.
        if (position == started_at) ++position;
    }
    if (!at_end()) return false;
    position = 0;
    return true;
}

}  // namespace tickwell::detail
