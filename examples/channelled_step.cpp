// A host's own type of step that takes time: {"Type": "Drain", "Pulses": 3, "Every": 0.5} leeches Health.
#include <iostream>
#include <tickwell/tickwell.hpp>

namespace {

using Result = tickwell::StepResult;

tickwell::StepFunction drain(const tickwell::Node& fields) {
    const double pulses = fields["Pulses"].number();
    const tickwell::Duration every = fields["Every"].seconds();
    // The step keeps nothing itself. Its turn is saved with the chain, so a save in mid-drain goes on.
    return [=](const tickwell::StepContext& step) -> Result {
        if (step.targets.empty()) return {Result::Kind::Failed};
        if (step.turn >= pulses) return {Result::Kind::Succeeded};
        tickwell::Combat{step.store, step.targets[0]}.damage(8, "Poison", step.user);
        tickwell::Stats{step.store, step.user}.add(tickwell::stat::health, 4);
        return {Result::Kind::Continues, every};
    };
}

}  // namespace

int main() {
    const auto pack = tickwell::Pack::from_memory(
        "leech",
        {{"Server/Item/Items/Fang.json",
          R"({"Interactions": {"Primary": {"Interactions": [{"Type": "Drain", "Pulses": 3, "Every": 0.5}]}}})"}});
    tickwell::World world{tickwell::load_assets({pack}, {.steps = {{"Drain", drain}}}).value(), {.edition = 2}};
    const auto vampire = world.spawn_player(), victim = world.spawn_player();
    world.gear(vampire).equip(tickwell::GearSlot::Weapon, "Fang").value();
    world.stats(vampire).set(tickwell::stat::health, 50);

    auto combat = world.combat(vampire);
    combat.press(tickwell::Button::Primary, {.targets = {victim}}).value();
    std::cout << "again: " << combat.press(tickwell::Button::Primary).error().message << '\n';
    while (combat.busy()) world.tick();
    std::cout << "after " << tickwell::to_seconds(world.clock().now()) << " s: vampire "
              << world.stats(vampire).get(tickwell::stat::health) << ", victim "
              << world.stats(victim).get(tickwell::stat::health) << '\n';
}
