// Steps that enter or fork roots.

#include "interactions/step_types.hpp"

namespace tickwell::detail {

namespace {

struct Nothing final : Behaviour {
    [[nodiscard]] bool only_decides() const override { return true; }
    Move start(StepRun& run) const override { return run.succeed(); }
};

struct Parallel final : Behaviour {
    explicit Parallel(StepFields& reading)
        : roots(reading.links({"Interactions", "The first runs in this chain, and each other in a fork."},
                              Takes::Root)) {}

    Move start(StepRun& run) const override {
        for (std::size_t index = 1; index < roots.size(); ++index)
            run.runner.fork(run.strand, *roots[index], run.strand.context, "fork");
        return Move::enter(roots.empty() ? nullptr : roots.front());
    }

    std::vector<const Step*> roots;
};

struct Replace final : Behaviour {
    explicit Replace(StepFields& reading)
        : name(reading.fields.text(required("Var", "the name of one of the item's InteractionVars"))),
          var(reading.reader.memory.var_id(name)),
          fallback(reading.link({"DefaultValue", "The root that runs if there is no such var."}, Takes::Root)) {
        reading.fields.ignore({"DefaultOk"});
    }

    [[nodiscard]] bool only_decides() const override { return true; }
    [[nodiscard]] const Step* given_in(const VarSet* vars) const { return vars ? vars->find(var) : nullptr; }

    Move start(StepRun& run) const override {
        if (const Step* given = given_in(run.strand.chain->tool.vars)) return Move::enter(given, name);
        return fallback ? Move::enter(fallback, "DefaultValue") : run.fail();
    }
    void outline(const Step& /*step*/, Outline& outline) const override {
        const Step* given = given_in(outline.vars);
        outline.pending.push_back(given ? given : fallback);
    }

    std::string_view name;
    VarId var;
    const Step* fallback;
};

/// Its position is the number of rounds that it has started.
struct Repeat final : Behaviour {
    static constexpr int endless = -1;

    explicit Repeat(StepFields& reading)
        : round(reading.link(required("ForkInteractions", "the root of each round"), Takes::Root)),
          rounds(reading.fields.integer({"Repeat", "How many rounds in all. -1 is endless."}, 1, endless,
                                        std::numeric_limits<int>::max())) {}

    Move start(StepRun& run) const override { return next_round(run); }
    Move resume(StepRun& run) const override { return run.strand.failed ? run.fail() : next_round(run); }

    Move next_round(StepRun& run) const {
        if (!round || (rounds != endless && run.position++ >= static_cast<std::uint32_t>(rounds)))
            return Behaviour::resume(run);
        if (Strand* fork = run.runner.fork(run.strand, *round, run.strand.context, "round")) {
            fork->repeat = &run.strand;
            run.strand.round = fork;
        }
        return Move::sleep();
    }

    const Step* round;
    int rounds;
};

std::unique_ptr<Behaviour> read_root(StepFields& reading) {
    reading.step.cooldown = read_root_cooldown(reading);
    return make_list_step(reading.links({"Interactions", "Each runs, in order."}, Takes::Interaction));
}

std::unique_ptr<Behaviour> read_run_root(StepFields& reading) {
    const Step* root = reading.link(required("RootInteraction", "the root to run, before Next"), Takes::Root);
    return make_list_step(root ? std::vector{root} : std::vector<const Step*>{});
}

}  // namespace

void add_flow_steps(StepTypes& types) {
    using enum StepType::Shape;
    types[""] = {List, read_root};
    types["Simple"] = {Waits, [](StepFields&) { return std::make_unique<Nothing>(); }};
    types["Parallel"] = {List, read_as<Parallel>};
    types["Replace"] = {List, read_as<Replace>};
    types["RunRootInteraction"] = {Instant, read_run_root};
    types["Repeat"] = {Instant, read_as<Repeat>};
}

}  // namespace tickwell::detail
