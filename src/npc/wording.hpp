#pragma once

#include <map>

#include "npc/population.hpp"

namespace tickwell::detail {

/// A limit above this is the default of a field that sets none.
inline constexpr double as_good_as_unlimited = 1e300;

/// "2 days", "1 hour to 2 hours 30 minutes".
std::string spans_in_words(const SpanRange& range);

/// Puts what one NPC's sensors ask for into plain words, whether or not it holds now. Each Sense words itself, from the
/// phrases here.
class Wording {
public:
    Wording(const Population& population, const NpcState& state);

    /// A clause for each thing that must hold. None for a sensor that always matches.
    [[nodiscard]] std::vector<std::string> clauses(const SensorDef& sensor) const;

    [[nodiscard]] std::string joined(const Sensors& parts, std::string_view conjunction) const;
    [[nodiscard]] std::string filtered(std::string entity, const Sensors& filters) const;
    /// " within 8 blocks", or nothing.
    [[nodiscard]] std::string within(const Number& range) const;
    [[nodiscard]] std::string numbers(const Range& range) const;
    /// "2 s", "2 to 5 s".
    [[nodiscard]] std::string seconds(const Range& range) const { return numbers(range) + " s"; }
    [[nodiscard]] double value(const Number& number) const { return number.value(npc.role_seed); }
    [[nodiscard]] const std::string& name(Label label) const { return npcs.labels[label]; }
    /// The lengths for which the role sets that alarm. Null if it never does.
    [[nodiscard]] const std::set<std::string>* alarm_lengths(Label alarm) const;

    const Population& npcs;
    const NpcState& npc;

private:
    void note_alarms(const std::vector<Instruction>& nodes);
    void note_alarms(const std::vector<ActionDef>& actions);
    [[nodiscard]] std::string clause(const SensorDef& sensor) const;

    std::map<Label, std::set<std::string>> alarm_lengths_;
};

}  // namespace tickwell::detail
