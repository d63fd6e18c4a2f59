#include "npc/wording.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <cmath>

namespace tickwell::detail {
namespace {

/// Such a range is the default of a field that sets no limit.
constexpr double as_good_as_unlimited = 1e300;

std::string span_in_words(GameSpan span) {
    constexpr std::array units{std::pair{365 * 86'400, "year"}, std::pair{86'400, "day"}, std::pair{3600, "hour"},
                               std::pair{60, "minute"}};
    std::vector<std::string> parts;
    for (const auto& [length, unit] : units) {
        if (const std::int64_t count = span.seconds / length; count > 0)
            parts.push_back(fmt::format("{} {}{}", count, unit, count == 1 ? "" : "s"));
        span.seconds %= length;
    }
    const double rest = static_cast<double>(span.seconds) + static_cast<double>(span.nanoseconds) / 1e9;
    if (rest > 0 || parts.empty()) parts.push_back(fmt::format("{} s", rest));
    return fmt::to_string(fmt::join(parts, " "));
}

std::string spans_in_words(const SpanRange& range) {
    const std::string lowest = span_in_words(range.lowest);
    return range.lowest == range.highest ? lowest : lowest + " to " + span_in_words(range.highest);
}

std::string hour_in_words(double hour) {
    const auto minutes = std::llround(std::clamp(hour, 0.0, 24.0) * 60);
    return fmt::format("{:02}:{:02}", minutes / 60, minutes % 60);
}

}  // namespace

Wording::Wording(const Population& npcs, const NpcState& npc) : npcs_(npcs), npc_(npc) {
    note_alarms(npc.role->instructions);
    note_alarms(npc.role->interaction);
    for (const Transition& transition : npc.role->transitions) note_alarms(transition.actions.actions);
}

void Wording::note_alarms(const std::vector<Instruction>& nodes) {
    for (const Instruction& node : nodes) {
        note_alarms(node.actions.actions);
        note_alarms(node.children);
    }
}

void Wording::note_alarms(const std::vector<ActionDef>& actions) {
    for (const ActionDef& action : actions) {
        if (const auto* list = std::get_if<act::List>(&action.form)) note_alarms(list->actions);
        if (const auto* pick = std::get_if<act::Pick>(&action.form)) note_alarms(pick->actions);
        if (const auto* timeout = std::get_if<act::Timeout>(&action.form)) note_alarms(timeout->inner);
        // A length of nothing is how a role unsets an alarm.
        if (const auto* set = std::get_if<act::SetAlarm>(&action.form); set && set->range.highest > GameSpan{})
            alarm_lengths_[set->name].insert(spans_in_words(set->range));
    }
}

std::string Wording::numbers(const Range& range) const {
    const double lowest = value(range.lowest), highest = value(range.highest);
    if (lowest == highest) return fmt::format("{:g}", lowest);
    return highest > as_good_as_unlimited ? fmt::format("at least {:g}", lowest)
                                          : fmt::format("{:g} to {:g}", lowest, highest);
}

std::string Wording::within(const Number& range) const {
    return value(range) > as_good_as_unlimited ? "" : fmt::format(" within {:g} blocks", value(range));
}

std::string Wording::joined(const Sensors& parts, std::string_view conjunction) const {
    std::vector<std::string> texts;
    for (const SensorDef& part : parts) {
        const auto* logic = std::get_if<sense::Logic>(&part.form);
        const bool needs_brackets = logic && logic->parts.size() > 1 && parts.size() > 1;
        texts.push_back(needs_brackets ? "(" + clause(part) + ")" : clause(part));
    }
    return fmt::to_string(fmt::join(texts, conjunction));
}

std::string Wording::filtered(std::string entity, const Sensors& filters) const {
    return filters.empty() ? std::move(entity) : entity + ", for whom " + joined(filters, " and ");
}

/// Only its file says what a host's sensor or a group's filter asks.
template <class Form>
std::string Wording::words(const Form& /*form*/, const SensorDef& sensor) const {
    return brief(*sensor.source) + " matches";
}

template <>
std::string Wording::words(const sense::Constant& form, const SensorDef& /*sensor*/) const {
    return value(form.truth) != 0 ? "always" : "never, since a Switch is off";
}

template <>
std::string Wording::words(const sense::Logic& form, const SensorDef& /*sensor*/) const {
    if (form.kind == sense::Logic::Kind::Not) return "not (" + joined(form.parts, " and ") + ")";
    return joined(form.parts, form.kind == sense::Logic::Kind::And ? " and " : " or ");
}

template <>
std::string Wording::words(const sense::InState& form, const SensorDef& /*sensor*/) const {
    const std::string main = form.state.main == no_index ? "" : npc_.role->mains[form.state.main];
    const std::string sub = form.state.sub == no_index ? "" : "." + npc_.role->subs[form.state.sub];
    return "in the state " + main + sub;
}

template <>
std::string Wording::words(const sense::RoleFlag& form, const SensorDef& /*sensor*/) const {
    return fmt::format("the flag {} is {}", name(form.name), form.set ? "set" : "not set");
}

template <>
std::string Wording::words(const sense::Timer& form, const SensorDef& /*sensor*/) const {
    constexpr std::array states{"is stopped", "is running", "is paused", "is in any state"};
    const bool any_time = value(form.time_left.lowest) <= 0 && value(form.time_left.highest) > as_good_as_unlimited;
    return fmt::format("the timer {} {}{}", name(form.name), states.at(static_cast<std::size_t>(form.state)),
                       any_time ? "" : ", with " + seconds(form.time_left) + " left");
}

template <>
std::string Wording::words(const sense::Alarm& form, const SensorDef& /*sensor*/) const {
    const std::string alarm = "the alarm " + name(form.name);
    if (form.state != AlarmState::Passed) return alarm + (form.state == AlarmState::Set ? " is set" : " is not set");
    const auto lengths = alarm_lengths_.find(form.name);
    if (lengths == alarm_lengths_.end()) return alarm + " has passed, which this role does not set";
    return fmt::format("{} has passed, {} of game time after it was set", alarm, fmt::join(lengths->second, " or "));
}

template <>
std::string Wording::words(const sense::TimeOfDay& form, const SensorDef& /*sensor*/) const {
    const double from = value(form.hours.lowest), to = value(form.hours.highest);
    if (form.scaled)
        return fmt::format("between {} and {}, where 06:00 means sunrise and 18:00 sunset", hour_in_words(from),
                           hour_in_words(to));
    // It looks only at the number of the hour, so the last hour counts whole.
    return fmt::format("between {} and {}", hour_in_words(std::ceil(from)), hour_in_words(std::floor(to) + 1));
}

template <>
std::string Wording::words(const sense::Age& form, const SensorDef& /*sensor*/) const {
    return "its age is " + spans_in_words(form.range) + " of game time";
}

template <>
std::string Wording::words(const sense::Damage& form, const SensorDef& /*sensor*/) const {
    if (form.combat) return form.other ? "it is hurt" : "it is hit by an attacker";
    return form.other ? "it is hurt with no attacker" : "never, since no kind of damage counts";
}

template <>
std::string Wording::words(const sense::Message& form, const SensorDef& /*sensor*/) const {
    return fmt::format("it gets the {} {}{}", form.beacon ? "beacon" : "event", name(form.name), within(form.range));
}

template <>
std::string Wording::words(const sense::Coin& form, const SensorDef& /*sensor*/) const {
    return fmt::format("by chance, in turns of {} on and {} off", seconds(form.true_seconds),
                       seconds(form.false_seconds));
}

template <>
std::string Wording::words(const sense::HasInteracted& /*form*/, const SensorDef& /*sensor*/) const {
    return "a player interacts";
}

template <>
std::string Wording::words(const sense::Target& form, const SensorDef& /*sensor*/) const {
    if (form.target == no_index) return form.filters.empty() ? "always" : joined(form.filters, " and ");
    return filtered("it has a target in " + name(form.target) + within(form.range), form.filters);
}

template <>
std::string Wording::words(const sense::Nearby& form, const SensorDef& /*sensor*/) const {
    if (!form.players && !form.npcs) return "never, since it looks for nobody";
    std::vector<std::string> wanted;
    if (form.players) wanted.emplace_back("a player");
    if (form.npcs) wanted.emplace_back(form.other_roles_only ? "an NPC of another role" : "an NPC");
    return filtered(fmt::format("there is {}{}", fmt::join(wanted, " or "), within(form.range)), form.filters);
}

template <>
std::string Wording::words(const sense::ItemInHand& form, const SensorDef& sensor) const {
    std::vector<std::string_view> items;
    if (const Json* written = sensor.source->find("Items"))
        for (const Json* item : written->children) items.push_back(item->text);
    if (items.empty()) items.assign(form.patterns.begin(), form.patterns.end());
    const char* one_hand = form.main ? "the main hand" : "the off hand";
    return fmt::format("{} holds {}", form.main && form.off ? "a hand" : one_hand, fmt::join(items, " or "));
}

template <>
std::string Wording::words(const sense::StatRatio& form, const SensorDef& /*sensor*/) const {
    if (!form.stat || !form.relative_to) return "never, since no pack has its stat";
    const auto reading = [&](StatId stat, StatPart part) {
        constexpr std::array parts{"", "min ", "max "};
        return parts.at(static_cast<std::size_t>(part)) + npcs_.stats.catalogue[stat].id;
    };
    return fmt::format("{} is {} times {}", reading(*form.stat, form.part), numbers(form.range),
                       reading(*form.relative_to, form.relative_part));
}

template <>
std::string Wording::words(const sense::StandIn& form, const SensorDef& /*sensor*/) const {
    if (form.missing_file) return fmt::format("the missing file {} matches", form.use.name);
    return fmt::format("{} matches, which only the game can tell", form.use.flag_name());
}

std::string Wording::clause(const SensorDef& sensor) const {
    return std::visit([&](const auto& form) { return this->words(form, sensor); }, sensor.form);
}

std::vector<std::string> Wording::clauses(const SensorDef& sensor) const {
    const auto* logic = std::get_if<sense::Logic>(&sensor.form);
    if (!logic || logic->kind != sense::Logic::Kind::And) {
        std::string text = clause(sensor);
        return text == "always" ? std::vector<std::string>{} : std::vector{std::move(text)};
    }
    std::vector<std::string> all;
    for (const SensorDef& part : logic->parts)
        for (std::string& text : clauses(part)) all.push_back(std::move(text));
    return all;
}

}  // namespace tickwell::detail
