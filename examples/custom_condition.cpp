// A host's own condition, which the pack names as {"Id": "NearFire", "Radius": 5}.
#include <cmath>
#include <iostream>
#include <tickwell/tickwell.hpp>

namespace {

struct Campfire {
    tickwell::Position position;
};

tickwell::Condition near_fire(const tickwell::Node& fields) {
    const double radius = fields["Radius"].number();
    return [radius](const tickwell::ConditionContext& context) {
        const tickwell::Position fire = context.store.resource<Campfire>().position, here = context.actor.position();
        return std::hypot(here.x - fire.x, here.y - fire.y, here.z - fire.z) <= radius;
    };
}

}  // namespace

int main() {
    const auto assets = tickwell::load_assets({"camp"}, {.conditions = {{"NearFire", near_fire}}}).value();
    const auto warmth = assets.find_stat("Warmth").value();
    tickwell::World world{assets};
    world.put_resource(Campfire{});

    const auto camper = world.spawn_player(), scout = world.spawn_player();
    world.actor(scout).set_position({.x = 30});
    for (int tick = 0; tick < 10 * 30; ++tick) world.tick();
    std::cout << "camper " << world.stats(camper).get(warmth) << ", scout " << world.stats(scout).get(warmth) << '\n';
}
