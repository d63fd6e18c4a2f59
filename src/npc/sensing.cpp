#include "npc/pattern.hpp"
#include "npc/turn.hpp"

namespace tickwell::detail {

void Turn::remember(Label target, Identity who) {
    if (follow(who)) found_ = who.slot;
    if (target == no_index || peeking_) return;
    const Identity* known = npc_.targets.find(target);
    changed(!known || *known != who);
    npc_.targets.put(target, who);
}

// For the next time that the day reaches that second, or from `doubt` seconds before it to as many after.
void Turn::watch_time_of_day(std::int64_t second, std::int64_t doubt) const {
    const std::int64_t now = round_.game_time.seconds;
    const std::int64_t until_sure = floor_mod(second + doubt - now - 1, seconds_per_day) + 1;
    watch_.until_game_second(now + until_sure - 2 * doubt);
}

void Turn::watch_timer(const Timer& timer, const Range& time_left) const {
    // More than the rounding of the longest time to seconds.
    constexpr Duration doubt = Duration{std::chrono::milliseconds{1}} / 100;
    if (timer.state != TimerState::Running || timer.rate == 0) return;
    for (const double edge : {value(time_left.lowest), value(time_left.highest)})
        if (edge > 0 && edge <= to_seconds(timer.time_left))
            watch_.until(npcs_.stats.now + timer.time_left - from_seconds(edge) - doubt);
}

bool Turn::passes(const Sensors& filters, Slot subject) {
    return std::ranges::all_of(filters, [&](const SensorDef& filter) { return matches(filter, subject); });
}

template <>
bool Turn::test(const sense::Constant& form, Slot /*subject*/) {
    return value(form.truth) != 0;
}

template <>
bool Turn::test(const sense::Logic& form, Slot subject) {
    if (form.kind == sense::Logic::Kind::And) return passes(form.parts, subject);
    const bool any = std::ranges::any_of(form.parts, [&](const SensorDef& part) { return matches(part, subject); });
    return any == (form.kind == sense::Logic::Kind::Or);
}

template <>
bool Turn::test(const sense::InState& form, Slot /*subject*/) {
    return (form.state.main == npc_.state.main || form.state.main == no_index) &&
           (form.state.sub == no_index || form.state.sub == npc_.state.sub);
}

template <>
bool Turn::test(const sense::RoleFlag& form, Slot subject) {
    const NpcState* other = npcs_.states.find(subject);
    return (other && other->flags.find(form.name)) == form.set;
}

template <>
bool Turn::test(const sense::Timer& form, Slot /*subject*/) {
    const Timers* timers = npcs_.timers.find(slot_);
    const Timer* started = timers ? timers->find(form.name) : nullptr;
    const Timer timer = started ? *started : Timer{};
    watch_timer(timer, form.time_left);
    return (form.state == TimerState::Any || form.state == timer.state) &&
           contains(form.time_left, to_seconds(timer.time_left));
}

template <>
bool Turn::test(const sense::Alarm& form, Slot /*subject*/) {
    const AlarmState state = npcs_.alarm(npc_, form.name);
    if (state == AlarmState::Set) watch_.until_game_second(npc_.alarms.find(form.name)->seconds);
    if (state != form.state) return false;
    if (form.clear && state == AlarmState::Passed && !peeking_) {
        npc_.alarms.erase(form.name);
        changed();
    }
    return true;
}

template <>
bool Turn::test(const sense::TimeOfDay& form, Slot /*subject*/) {
    const double from = value(form.hours.lowest), to = value(form.hours.highest);
    if (form.scaled) {
        constexpr std::int64_t doubt = 2;
        for (const double edge : {from, to}) watch_time_of_day(second_at_scaled_time(edge / 24), doubt);
    } else {
        constexpr std::int64_t seconds_per_hour = 3600;
        for (const double edge : {std::ceil(from), std::floor(to) + 1})
            watch_time_of_day(static_cast<std::int64_t>(std::clamp(edge, 0.0, 24.0)) * seconds_per_hour, 0);
    }
    const bool started = form.scaled ? round_.scaled_time >= from / 24 : round_.hour >= from;
    const bool not_over = form.scaled ? round_.scaled_time <= to / 24 : round_.hour <= to;
    return from <= to ? started && not_over : started || not_over;
}

template <>
bool Turn::test(const sense::Age& form, Slot /*subject*/) {
    const GameSpan age = round_.game_time - npc_.born;
    const GameSpan next_edge = age < form.range.lowest ? form.range.lowest : form.range.highest;
    if (age <= next_edge) watch_.until_game_second(add(npc_.born, next_edge.seconds, next_edge.nanoseconds).seconds);
    return age >= form.range.lowest && age <= form.range.highest;
}

template <>
bool Turn::test(const sense::Damage& form, Slot /*subject*/) {
    if (!form.combat || !hit_by_attacker_) return form.other && hit_otherwise_;
    remember(form.target, attacker_);
    return true;
}

template <>
bool Turn::test(const sense::Message& form, Slot /*subject*/) {
    Letter& letter = *(form.beacon ? npcs_.beacons.at(slot_).find(form.name) : npcs_.stimuli.at(slot_).find(form.name));
    if (letter.about == Identity{} || has_come(letter.expires + Duration{1})) return false;
    const Facts& facts = npcs_.stats.facts;
    const Position where = form.beacon && follow(letter.about) ? facts.position(letter.about.slot) : letter.position;
    if (!within(squared_distance(facts.position(slot_), where), value(form.range))) return false;
    remember(form.target, letter.about);
    if (form.consume && !peeking_) letter = {};
    changed(form.consume);
    return true;
}

template <>
bool Turn::test(const sense::Coin& form, Slot /*subject*/) {
    std::int64_t &heads = npc_.cells[form.cells], &deadline = npc_.cells[form.cells + 1];
    if (!peeking_ && is_over(deadline)) {
        changed();
        heads = static_cast<std::int64_t>(deadline == 0 ? npc_.draw() % 2 == 0 : heads == 0);
        deadline = deadline_after(heads != 0 ? form.true_seconds : form.false_seconds);
    }
    return heads != 0;
}

template <>
bool Turn::test(const sense::HasInteracted& /*form*/, Slot /*subject*/) {
    return std::exchange(use_left_, false);
}

template <>
bool Turn::test(const sense::Target& form, Slot /*subject*/) {
    const std::optional<Slot> other = form.target == no_index ? slot_ : target(form.target);
    const Facts& facts = npcs_.stats.facts;
    if (!other || !within(squared_distance(facts.position(slot_), facts.position(*other)), value(form.range)) ||
        !passes(form.filters, *other))
        return false;
    found_ = *other;
    return true;
}

template <>
bool Turn::test(const sense::Nearby& form, Slot /*subject*/) {
    std::optional<std::pair<double, std::uint64_t>> best;
    Identity nearest;
    const bool needs_nearest = npc_.role->needs_nearest || (npc_.role->aims && npcs_.has_combat);
    const bool any_will_do = !form.lock && !needs_nearest;
    const auto consider = [&](Identity who, double squared) {
        const std::pair rank{squared, who.serial};
        // Those on one spot come oldest first, so none after this one is better.
        if (best && rank > *best) return Grid::Next::Spot;
        const NpcState* other = form.other_roles_only ? npcs_.states.find(who.slot) : nullptr;
        if (other && other->role == npc_.role) return Grid::Next::Role;
        if (who.slot == slot_ || !npcs_.stats.vitals.alive(who.slot) || !passes(form.filters, who.slot))
            return Grid::Next::Entity;
        best = rank;
        nearest = who;
        return any_will_do || squared == 0 ? Grid::Next::Nowhere : Grid::Next::Spot;
    };
    const Position here = npcs_.stats.facts.position(slot_);
    watch_.look_around(value(form.range), form.npcs);
    if (form.players) round_.surroundings.grid(true).search(here, value(form.range), consider);
    if (form.npcs && !(best && any_will_do)) round_.surroundings.grid(false).search(here, value(form.range), consider);
    if (best) remember(form.lock ? locked_target : no_index, nearest);
    return best.has_value();
}

template <>
bool Turn::test(const sense::ItemInHand& form, Slot subject) {
    const auto holds = [&](GearSlot hand) {
        const std::string item = fold(npcs_.effects.gear.equipment.id(subject, hand));
        return !item.empty() && std::ranges::any_of(form.patterns, [&](const std::string& pattern) {
            return matches_pattern(pattern, item, Wildcards::Star);
        });
    };
    return (form.main && holds(GearSlot::Weapon)) || (form.off && holds(GearSlot::Utility));
}

template <>
bool Turn::test(const sense::StatRatio& form, Slot subject) {
    if (!form.stat || !form.relative_to) return false;
    const auto read = [&](StatId stat, StatPart part) -> double {
        const Routine::Reading seen{subject, stat, npcs_.stats.table.value(subject, stat),
                                    npcs_.stats.table.bounds(subject, stat)};
        watch_.read(seen);
        if (part == StatPart::Value) return seen.value;
        return part == StatPart::Min ? seen.bounds.min : seen.bounds.max;
    };
    const double whole = read(*form.relative_to, form.relative_part);
    return whole != 0 && contains(form.range, read(*form.stat, form.part) / whole);
}

bool Turn::ask_stand_in(const StandInUse& use) {
    const auto [holds, given] = npcs_.stats.facts.answer(slot_, use);
    if (!given) assume(use.assumed);
    return holds;
}

template <>
bool Turn::test(const sense::StandIn& form, Slot /*subject*/) {
    return ask_stand_in(form.use);
}

template <>
bool Turn::test(const sense::InGroups& form, Slot subject) {
    if (!npcs_.has_combat) return ask_stand_in(form.use);
    const Member member = npcs_.member(subject, npc_);
    if (form.excluded.contains(member)) return false;
    const bool needs_one = !form.included.known.empty() || form.included.has_unknown;
    if (needs_one && !form.included.contains(member)) return form.included.has_unknown && ask_stand_in(form.use);
    return !form.excluded.has_unknown || ask_stand_in(form.use);
}

template <>
bool Turn::test(const sense::HasAttitude& form, Slot subject) {
    if (!npcs_.has_combat) return ask_stand_in(form.use);
    assume(npc_.role->combat.when_asked_its_attitude);
    if (const FightState* fight = round_.fighting.states.find(slot_))
        for (const FightState::Override& override : fight->overrides) std::ignore = has_come(override.until);
    const std::optional<Attitude> attitude = round_.fighting.attitude(npc_, subject);
    return attitude ? form.wanted.at(static_cast<std::size_t>(*attitude)) : ask_stand_in(form.use);
}

template <>
bool Turn::test(const sense::Host& form, Slot /*subject*/) {
    if (peeking_) return false;
    std::optional<Duration> promise;
    const bool matched = ask_host(form.matches, &promise);
    watch_.until(promise.value_or(Duration::zero()));
    return matched;
}

bool Turn::matches(const SensorDef& sensor, Slot subject) {
    if (spent(sensor.once)) return false;
    // Most of a tree's sensors are these.
    if (const auto* state = std::get_if<sense::InState>(&sensor.form); state && sensor.once == no_index)
        return test(*state, subject);
    assume(sensor.assumed);
    const std::size_t marks_before = round_.matched_once.size();
    const Slot found_before = found_;
    const bool matched = std::visit([&](const auto& form) { return test(form, subject); }, sensor.form);
    if (!matched) {
        round_.matched_once.resize(marks_before);
        found_ = found_before;
    } else if (sensor.once != no_index) {
        round_.matched_once.push_back(sensor.once);
    }
    return matched;
}

bool Turn::peek(const SensorDef& sensor) {
    const Scoped peeking{peeking_, true};
    return matches(sensor, slot_);
}

}  // namespace tickwell::detail
