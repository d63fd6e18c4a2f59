#include "interactions/step_run.hpp"

namespace tickwell::detail {

Move Behaviour::resume(StepRun& run) const { return Move::branch(run.step.next, "Next"); }

void Behaviour::outline(const Step& step, Outline& outline) const {
    outline.pending.insert(outline.pending.end(), step.links.begin(), step.links.end());
}

void StepRun::report() const {
    const EntityTable& entities = runner.core.entities;
    const bool has_fields = step.source && step.source->is(Json::Type::Object);
    runner.core.store.emit(InteractionReached{entities.handle(user), entities.handle(target().value_or(user)),
                                              step.type, step.id, Node{has_fields ? step.source : nullptr}});
}

}  // namespace tickwell::detail
