// Steps that pick a branch by what the user is doing, or has done.

#include "interactions/step_types.hpp"

namespace tickwell::detail {

namespace {

struct StateCondition final : Behaviour {
    explicit StateCondition(StepFields& reading) {
        Fields& fields = reading.fields;
        const int mode =
            fields.choice({"RequiredGameMode", "It is not tested on NPCs."}, -1, {"Adventure", "Creative"});
        if (mode >= 0) wants_creative = mode == 1;
        MarkNames& marks = reading.loader.catalogue<StatCatalogue>().marks;
        for (const std::string_view name : movement_stand_ins)
            if (const Json* wanted = fields.value({name, "That flag must be so."}, Json::Type::Boolean))
                flags.emplace_back(marks.intern(MarkKind::StandIn, name), wanted->boolean);
    }

    [[nodiscard]] bool only_decides() const override { return true; }
    Move start(StepRun& run) const override {
        const Facts& facts = run.runner.stats.facts;
        const bool tests_mode = wants_creative && facts.has(run.user, Mark::Player);
        const bool mode_holds = !tests_mode || facts.has(run.user, Mark::Creative) == *wants_creative;
        const auto is_as_wanted = [&](const auto& flag) { return facts.has(run.user, flag.first) == flag.second; };
        return run.decide(mode_holds && std::ranges::all_of(flags, is_as_wanted));
    }

    std::optional<bool> wants_creative;
    std::vector<std::pair<Mark, bool>> flags;
};

/// With no geometry and no client, some steps always take the same branch.
struct FixedBranch final : Behaviour {
    FixedBranch(StepFields& reading, const Key& key, Fields::Choices others)
        : name(key.name), branch(reading.link(key, Takes::Interaction)) {
        for (const std::string_view other : others)
            reading.reader.link(reading.fields, {other, "Tickwell never takes this branch."}, Takes::Interaction);
    }

    [[nodiscard]] bool only_decides() const override { return true; }
    Move start(StepRun& /*run*/) const override { return Move::branch(branch, name); }

    std::string_view name;
    const Step* branch;
};

struct Chaining final : Behaviour {
    explicit Chaining(StepFields& reading)
        : entries(reading.links(required("Next", "the entries, of which each visit runs the following one"),
                                Takes::Interaction)),
          allowance(reading.fields.seconds({"ChainingAllowance", "After a longer gap, it starts over."})) {
        const std::string_view id = reading.fields.text({"ChainId", "Those with one id share their position."});
        key = id.empty() ? reading.reader.memory.places.key_at(reading.step.span()) : key_of("combo", id);
        reading.pass_over("Flags", "none of those branches was taken");
    }

    Move start(StepRun& run) const override {
        if (entries.empty()) return Move::enter(nullptr);
        return Move::enter(entries[run.runner.combos.visit(run.user, key, entries.size(), allowance, run.moment())]);
    }

    std::vector<const Step*> entries;
    Duration allowance;
    PlaceKey key;
};

std::unique_ptr<Behaviour> read_movement_condition(StepFields& reading) {
    const Fields::Choices directions{"Forward",     "Back",         "Left",     "Right",
                                     "ForwardLeft", "ForwardRight", "BackLeft", "BackRight"};
    return std::make_unique<FixedBranch>(reading, Key{"Failed", "The branch for standing still."}, directions);
}

std::unique_ptr<Behaviour> read_first_click(StepFields& reading) {
    return std::make_unique<FixedBranch>(reading, Key{"Click", "The branch for a fresh press."},
                                         Fields::Choices{"Held"});
}

}  // namespace

void add_choice_steps(StepTypes& types) {
    using enum StepType::Shape;
    types["Condition"] = {Instant, read_as<StateCondition>};
    types["MovementCondition"] = {List, read_movement_condition};
    types["FirstClick"] = {List, read_first_click};
    types["Chaining"] = {Own, read_as<Chaining>};
}

}  // namespace tickwell::detail
