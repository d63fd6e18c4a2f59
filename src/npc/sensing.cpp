#include "core/scoped.hpp"
#include "npc/sense.hpp"

namespace tickwell::detail {

// A sensor that matches leaves two things behind: the entity that it found, and its Once cell, which is spent only if
// the instruction runs. One that fails takes back whatever its parts have left.
bool Turn::matches(const SensorDef& sensor, Slot subject) {
    if (sensor.state) return is_in(*sensor.state);
    if (spent(sensor.once)) return false;
    assume(sensor.assumed);

    const std::size_t marks_before = round_.matched_once.size();
    const Slot found_before = found_;
    const bool matched = sensor.sense && sensor.sense->matches(*this, subject);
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

bool Turn::passes(const Sensors& filters, Slot subject) {
    return std::ranges::all_of(filters, [&](const SensorDef& filter) { return matches(filter, subject); });
}

void Turn::remember(Label target, Identity who) {
    if (follow(who)) found_ = who.slot;
    if (target == no_index || peeking_) return;
    const Identity* known = npc_.targets.find(target);
    changed(!known || *known != who);
    npc_.targets.put(target, who);
}

bool Turn::ask_stand_in(const StandInUse& use) {
    const auto [holds, given] = npcs_.stats.facts.answer(slot_, use);
    if (!given) assume(use.assumed);
    return holds;
}

}  // namespace tickwell::detail
