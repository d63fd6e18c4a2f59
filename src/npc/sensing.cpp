#include "npc/pattern.hpp"
#include "npc/turn.hpp"

namespace tickwell::detail {

void Turn::remember(Label target, Identity who) {
    if (npcs_.core.entities.is_live(who)) found_ = who.slot;
    if (target != no_index && !peeking_) npc_.targets.put(target, who);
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
    return (form.state == TimerState::Any || form.state == timer.state) &&
           contains(form.time_left, to_seconds(timer.time_left));
}

template <>
bool Turn::test(const sense::Alarm& form, Slot /*subject*/) {
    if (npcs_.alarm(npc_, form.name) != form.state) return false;
    if (form.clear && form.state == AlarmState::Passed && !peeking_) npc_.alarms.erase(form.name);
    return true;
}

template <>
bool Turn::test(const sense::TimeOfDay& form, Slot /*subject*/) {
    const double from = value(form.hours.lowest), to = value(form.hours.highest);
    const bool started = form.scaled ? round_.scaled_time >= from / 24 : round_.hour >= from;
    const bool not_over = form.scaled ? round_.scaled_time <= to / 24 : round_.hour <= to;
    return from <= to ? started && not_over : started || not_over;
}

template <>
bool Turn::test(const sense::Age& form, Slot /*subject*/) {
    const GameSpan age = round_.game_time - npc_.born;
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
    if (letter.about == Identity{} || clock_ > letter.expires) return false;
    const Facts& facts = npcs_.stats.facts;
    const Position where =
        form.beacon && npcs_.core.entities.is_live(letter.about) ? facts.position(letter.about.slot) : letter.position;
    if (!within(squared_distance(facts.position(slot_), where), value(form.range))) return false;
    remember(form.target, letter.about);
    if (form.consume && !peeking_) letter = {};
    return true;
}

template <>
bool Turn::test(const sense::Coin& form, Slot /*subject*/) {
    std::int64_t &heads = npc_.cells[form.cells], &deadline = npc_.cells[form.cells + 1];
    if (!peeking_ && is_over(deadline)) {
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
    const std::optional<Slot> target = form.target == no_index ? slot_ : npcs_.target(npc_, form.target);
    const Facts& facts = npcs_.stats.facts;
    if (!target || !within(squared_distance(facts.position(slot_), facts.position(*target)), value(form.range)) ||
        !passes(form.filters, *target))
        return false;
    found_ = *target;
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
        if (part == StatPart::Value) return npcs_.stats.table.value(subject, stat);
        const Bounds bounds = npcs_.stats.table.bounds(subject, stat);
        return part == StatPart::Min ? bounds.min : bounds.max;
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
    const std::optional<Attitude> attitude = round_.fighting.attitude(npc_, subject);
    return attitude ? form.wanted.at(static_cast<std::size_t>(*attitude)) : ask_stand_in(form.use);
}

template <>
bool Turn::test(const sense::Host& form, Slot /*subject*/) {
    return !peeking_ && ask_host(form.matches);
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
