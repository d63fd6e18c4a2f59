// Steps that run others in order.

#include "interactions/step_types.hpp"

namespace tickwell::detail {

namespace {

class List final : public Behaviour {
public:
    explicit List(std::vector<const Step*> members) : members_(std::move(members)) {}

    [[nodiscard]] bool only_decides() const override { return true; }
    Move start(StepRun& run) const override { return resume(run); }
    Move resume(StepRun& run) const override {
        if (run.position >= members_.size()) return Behaviour::resume(run);
        const Step& member = *members_[run.position++];
        // Nothing comes back to the list after its last member, so a loop through that does not nest.
        const bool is_last = run.position == members_.size() && !run.step.next;
        return is_last ? Move::enter(&member) : Move::call(member);
    }

private:
    std::vector<const Step*> members_;
};

StepType list_of(Takes takes) {
    return {StepType::Shape::List, [takes](StepFields& reading) {
                return make_list_step(reading.links({"Interactions", "Each runs, in order."}, takes));
            }};
}

}  // namespace

std::unique_ptr<Behaviour> make_list_step(std::vector<const Step*> members) {
    return std::make_unique<List>(std::move(members));
}

void add_list_steps(StepTypes& types) {
    types[""] = types["Serial"] = list_of(Takes::Interaction);
    types["Parallel"] = list_of(Takes::Root);
}

}  // namespace tickwell::detail
