#include "npc/wording.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "npc/sense.hpp"

namespace tickwell::detail {
namespace {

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

}  // namespace

std::string spans_in_words(const SpanRange& range) {
    const std::string lowest = span_in_words(range.lowest);
    return range.lowest == range.highest ? lowest : lowest + " to " + span_in_words(range.highest);
}

Wording::Wording(const Population& population, const NpcState& state) : npcs(population), npc(state) {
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
        const bool needs_brackets = parts.size() > 1 && part.sense->has_several_clauses();
        texts.push_back(needs_brackets ? "(" + clause(part) + ")" : clause(part));
    }
    return fmt::to_string(fmt::join(texts, conjunction));
}

std::string Wording::filtered(std::string entity, const Sensors& filters) const {
    return filters.empty() ? std::move(entity) : entity + ", for whom " + joined(filters, " and ");
}

const std::set<std::string>* Wording::alarm_lengths(Label alarm) const {
    const auto found = alarm_lengths_.find(alarm);
    return found == alarm_lengths_.end() ? nullptr : &found->second;
}

std::string Wording::clause(const SensorDef& sensor) const { return sensor.sense->words(*this, *sensor.source); }

std::vector<std::string> Wording::clauses(const SensorDef& sensor) const {
    if (!sensor.sense->needs_all_inner()) {
        std::string text = clause(sensor);
        return text == "always" ? std::vector<std::string>{} : std::vector{std::move(text)};
    }
    std::vector<std::string> all;
    for (const SensorDef& part : sensor.sense->inner())
        for (std::string& text : clauses(part)) all.push_back(std::move(text));
    return all;
}

}  // namespace tickwell::detail
