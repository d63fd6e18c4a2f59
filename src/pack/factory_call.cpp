#include "pack/loader.hpp"

namespace tickwell::detail {

// The same files are read in the same order, so the nth call now is the nth call then.
const FactoryOutcome* Loader::reusable_outcome(const Json& object) {
    const std::size_t number = data_->factory_outcomes.size();
    if (!earlier_ || number >= earlier_->factory_outcomes.size()) return nullptr;
    const FactoryOutcome& outcome = earlier_->factory_outcomes[number];
    if (outcome.where.source != object.span.source || outcome.where.offset != object.span.offset) return nullptr;
    for (const auto& [id, stat] : outcome.named_stats)
        if (scratch<StatIndices>().ids->find(id) != static_cast<std::uint32_t>(stat)) return nullptr;
    return &outcome;
}

const FactoryOutcome& Loader::call_factory(const Json& object, const std::function<std::any(const Node&)>& factory) {
    if (const FactoryOutcome* earlier = reusable_outcome(object)) {
        FactoryOutcome& outcome = data_->factory_outcomes.emplace_back(*earlier);
        if (!outcome.home) outcome.home = earlier_;
        return outcome;
    }
    FactoryOutcome& outcome = data_->factory_outcomes.emplace_back(FactoryOutcome{object.span});
    const auto call =
        std::make_shared<FactoryCall>(FactoryCall{&object, &shelf(AssetKind::Stat).ids, scratch<StatIndices>().ids});
    try {
        outcome.built = factory(Node{&object, call});
        // A Node that was kept may yet be asked for anything.
        outcome.open = call->listed_children || call.use_count() > 1;
    } catch (const NodeError& refusal) {
        outcome.refusal = refusal;
        outcome.open = true;
    }
    call->running = false;
    outcome.asked = std::move(call->asked);
    outcome.named_stats = std::move(call->named_stats);
    return outcome;
}

}  // namespace tickwell::detail
