// Steps that change and test stats.

#include <fmt/format.h>

#include "interactions/step_types.hpp"

namespace tickwell::detail {

namespace {

/// What the two types share.
struct StatStep : Behaviour {
    /// In edition 2 it is the user, whatever `Entity` says, as in the game.
    static Slot subject(const StepRun& run) {
        return run.runner.is_timed ? run.user : run.subject().value_or(run.user);
    }

    /// An amount, as worn armour changes it for the `WithModifier` forms.
    [[nodiscard]] float modified(const StepRun& run, const StatAmount& given) const {
        if (!takes_modifiers) return given.amount;
        float added = 0, share = 0;
        for (const Equipment::Piece& piece : run.runner.effects.gear.equipment.of(run.user)) {
            if (!piece.item || is_hand(piece.place)) continue;
            for (const StatModifier& modifier : run.runner.catalogue.items[piece.item->index].dodge) {
                if (modifier.stat != given.stat) continue;
                if (modifier.calculation == Calculation::Additive)
                    added = saturate(added + modifier.amount);
                else
                    share = modifier.amount;
            }
        }
        return saturate(saturate(given.amount + added) * std::max(0.0F, saturate(1 - share)));
    }

    std::vector<StatAmount> amounts;
    bool percent = false, takes_modifiers = false;
};

struct ChangeStat final : StatStep {
    enum class Way : std::uint8_t { Add, Set, Min, Max };

    explicit ChangeStat(StepFields& reading) {
        Fields& fields = reading.fields;
        amounts = read_amounts(fields, {"StatModifiers", "Amounts, by stat."});
        percent = read_is_percent(fields);
        way = fields.choice({"Behaviour", "Min takes the lesser of value and amount, Max the greater."}, Way::Add,
                            {"Add", "Set", "Min", "Max"});
        reading.reader.memory.after_stats.emplace_back(
            [this](const StatCatalogue& stats) { drop_broken_stats(amounts, stats); });

        const Json* whom = fields.json().find("Entity");
        if (whom && same_id(whom->text, "Target") && reading.reader.is_timed())
            reading.loader.warn(whom->span, "ignored-value",
                                "in the game and in edition 2 this changes its user all the same: to change the "
                                "target, apply an effect to it");
    }

    Move start(StepRun& run) const override {
        StatTable& table = run.runner.stats.table;
        const Slot slot = subject(run);
        for (const StatAmount& change : amounts) {
            float amount = modified(run, change);
            if (percent) amount = percent_of(amount, table.bounds(slot, change.stat));
            if (way == Way::Min) amount = std::min(amount, table.base(slot, change.stat));
            if (way == Way::Max) amount = std::max(amount, table.base(slot, change.stat));
            table.write(slot, change.stat, way == Way::Add ? Operation::Add : Operation::Set, amount,
                        Predictable::Self);
        }
        return run.succeed();
    }

    Way way;
};

struct StatsCondition final : StatStep {
    explicit StatsCondition(StepFields& reading) {
        Fields& fields = reading.fields;
        amounts = read_amounts(fields, {"Costs", "What each stat must have. Nothing is spent."}, &names_missing_stat);
        percent = read_is_percent(fields);
        less_than = fields.boolean({"LessThan", "Each stat must be below its cost instead."});
        lenient = fields.boolean({"Lenient", "A stat that can go below 0 passes while it is above 0."});
        reading.reader.memory.after_stats.emplace_back(
            [this](const StatCatalogue& stats) { names_missing_stat |= drop_broken_stats(amounts, stats); });
    }

    [[nodiscard]] bool is_met(const StepRun& run, const StatAmount& cost) const {
        const StatTable& table = run.runner.stats.table;
        const float value = table.value(subject(run), cost.stat);
        const Bounds bounds = table.bounds(subject(run), cost.stat);
        const float had = percent ? bounds.percent(value) * 100 : value;
        return (had < modified(run, cost)) == less_than || (lenient && value > 0 && bounds.min < 0);
    }

    [[nodiscard]] bool only_decides() const override { return true; }
    Move start(StepRun& run) const override {
        return run.decide(!names_missing_stat &&
                          std::ranges::all_of(amounts, [&](const StatAmount& cost) { return is_met(run, cost); }));
    }
    [[nodiscard]] std::string explain_failure(const StepRun& run) const override {
        for (const StatAmount& cost : amounts)
            if (!is_met(run, cost))
                return fmt::format("it needs {}{}{} of {}, and has {}", less_than ? "less than " : "",
                                   modified(run, cost), percent ? "%" : "",
                                   quote(run.runner.stats.catalogue[cost.stat].id),
                                   run.runner.stats.table.value(subject(run), cost.stat));
        return "it names a stat that no pack has";
    }

    bool names_missing_stat = false, less_than, lenient;
};

template <class Plain>
std::unique_ptr<Behaviour> read_with_modifier(StepFields& reading) {
    auto step = std::make_unique<Plain>(reading);
    const Key key{"InteractionModifierId", "Which of the armour's InteractionModifiers change the amounts."};
    step->takes_modifiers = reading.fields.choice(key, -1, {"Dodge"}) == 0;
    return step;
}

}  // namespace

void add_stat_steps(StepTypes& types) {
    types["ChangeStat"] = {StepType::Shape::Waits, read_as<ChangeStat>};
    types["StatsCondition"] = {StepType::Shape::Waits, read_as<StatsCondition>};
}

void add_modified_stat_steps(StepTypes& types) {
    types["ChangeStatWithModifier"] = {StepType::Shape::Waits, read_with_modifier<ChangeStat>};
    types["StatsConditionWithModifier"] = {StepType::Shape::Waits, read_with_modifier<StatsCondition>};
}

}  // namespace tickwell::detail
