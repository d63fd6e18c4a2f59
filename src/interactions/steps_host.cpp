// Steps that are the host's to perform: by an event, or by a type that it registered.

#include "interactions/step_types.hpp"

namespace tickwell::detail {

namespace {

struct Reported final : Behaviour {
    Move start(StepRun& run) const override {
        run.report();
        return run.succeed();
    }
};

/// How long a push lasts is up to physics, so all that is known is its RunTime.
struct ApplyForce final : Behaviour {
    explicit ApplyForce(StepFields& reading)
        : on_ground(reading.link({"GroundNext", "What runs in place of Next, on landing."}, Takes::Interaction)) {
        if (!reading.fields.boolean({"WaitForGround", "Otherwise GroundNext is not run."}, true)) on_ground = nullptr;
        reading.reader.link(reading.fields, {"CollisionNext", "Tickwell never takes this branch."}, Takes::Interaction);
        reading.step.reported = true;
        reading.loader.assume({Assumption::Kind::Host, Assumption::Remedy::None, reading.step.type,
                               reading.fields.at("Type"), "step", "nobody moved, and it lasted only its RunTime"});
    }

    Move start(StepRun& run) const override {
        run.report();
        return run.succeed();
    }
    Move resume(StepRun& run) const override {
        return on_ground ? Move::branch(on_ground, "GroundNext") : Behaviour::resume(run);
    }

    const Step* on_ground;
};

struct HostInteraction final : Behaviour {
    explicit HostInteraction(Interaction built) : perform(std::move(built)) {}

    Move start(StepRun& run) const override {
        const EntityTable& entities = run.runner.core.entities;
        return run.decide(perform(run.runner.core.store, entities.handle(run.user),
                                  entities.handle(run.target().value_or(run.user))));
    }

    Interaction perform;
};

/// Its position is the StepContext's `turn`.
struct HostStep final : Behaviour {
    /// The position once the function has succeeded, and only the RunTime is left.
    static constexpr std::uint32_t done = ~std::uint32_t{0};

    explicit HostStep(StepFunction built) : perform(std::move(built)) {}

    Move start(StepRun& run) const override { return resume(run); }
    Move resume(StepRun& run) const override {
        if (run.position == done) return Behaviour::resume(run);
        const StepResult result = run.ask_host(perform);
        if (result.kind == StepResult::Kind::Failed && run.runner.predicts()) return Move::wait(max_duration);
        if (result.kind != StepResult::Kind::Continues) {
            run.position = done;
            return run.decide(result.kind == StepResult::Kind::Succeeded);
        }
        if (result.wait < Duration{}) throw_usage("a step's wait must be 0 or more");
        run.position = std::min(run.position + 1, done - 1);
        return Move::wait(later(run.moment(), std::min(result.wait, max_duration)));
    }

    StepFunction perform;
};

/// Null if the factory refuses the object.
std::unique_ptr<Behaviour> read_host_interaction(StepFields& reading, const Factory<Interaction>& factory) {
    Fields& fields = reading.fields;
    if (fields.describing()) return nullptr;
    Interaction& built =
        reading.reader.memory.host_interactions[{fields.json().span.source, fields.json().span.offset}];
    if (!built || !reading.reader.is_timed()) built = fields.build(factory, fields.json());
    return built ? std::make_unique<HostInteraction>(built) : nullptr;
}

std::unique_ptr<Behaviour> read_host_step(Fields& fields, const Factory<StepFunction>& factory) {
    StepFunction built = fields.describing() ? StepFunction{} : fields.build(factory, fields.json());
    return built ? std::make_unique<HostStep>(std::move(built)) : nullptr;
}

}  // namespace

std::unique_ptr<Behaviour> make_reported_step() { return std::make_unique<Reported>(); }

void add_host_interactions(StepTypes& types, const Registry& registry) {
    for (const auto& [name, factory] : registry.interactions)
        types[name] = {StepType::Shape::Waits,
                       [&factory = factory](StepFields& reading) { return read_host_interaction(reading, factory); }};
}

void add_host_steps(StepTypes& types, const Registry& registry) {
    types["ApplyForce"] = {StepType::Shape::Waits, read_as<ApplyForce>};
    add_host_interactions(types, registry);
    for (const auto& [name, factory] : registry.steps)
        types[name] = {StepType::Shape::Waits,
                       [&factory = factory](StepFields& reading) { return read_host_step(reading.fields, factory); }};
}

}  // namespace tickwell::detail
