#pragma once

#include <map>

#include "npc/population.hpp"

namespace tickwell::detail {

/// Puts what one NPC's sensors ask for into plain words, whether or not it holds now.
class Wording {
public:
    Wording(const Population& npcs, const NpcState& npc);

    /// A clause for each thing that must hold. None for a sensor that always matches.
    [[nodiscard]] std::vector<std::string> clauses(const SensorDef& sensor) const;
    /// "2 s", "2 to 5 s".
    [[nodiscard]] std::string seconds(const Range& range) const { return numbers(range) + " s"; }

private:
    void note_alarms(const std::vector<Instruction>& nodes);
    void note_alarms(const std::vector<ActionDef>& actions);

    [[nodiscard]] std::string clause(const SensorDef& sensor) const;
    [[nodiscard]] std::string joined(const Sensors& parts, std::string_view conjunction) const;
    [[nodiscard]] std::string filtered(std::string entity, const Sensors& filters) const;
    [[nodiscard]] std::string within(const Number& range) const;
    [[nodiscard]] std::string numbers(const Range& range) const;
    [[nodiscard]] double value(const Number& number) const { return number.value(npc_.role_seed); }
    [[nodiscard]] const std::string& name(Label label) const { return npcs_.labels[label]; }

    template <class Form>
    [[nodiscard]] std::string words(const Form& form, const SensorDef& sensor) const;

    const Population& npcs_;
    const NpcState& npc_;
    /// For each alarm, the lengths for which the role sets it.
    std::map<Label, std::set<std::string>> alarm_lengths_;
};

}  // namespace tickwell::detail
