// A system that changes stats. It runs before the tick's changes are reported, so clients hear of them at once.
#include <algorithm>
#include <iostream>
#include <tickwell/tickwell.hpp>

namespace {

struct Bleeding {
    double damage_per_second;
    tickwell::Duration time_left;
};

}  // namespace

int main() {
    tickwell::World world{tickwell::load_assets().value()};
    world.add_entity_system<Bleeding>(
        {.name = "bleeding", .interval = std::chrono::seconds{1}},
        [&](tickwell::Duration dt, tickwell::Entity entity, Bleeding& bleeding) {
            // `dt` is the time since its last run, which may be a little more than the interval.
            const tickwell::Duration bled = std::min(dt, bleeding.time_left);
            world.actor(entity).damage(static_cast<float>(bleeding.damage_per_second * tickwell::to_seconds(bled)));
            bleeding.time_left -= bled;
            if (bleeding.time_left == tickwell::Duration::zero())
                world.defer(entity, [&](tickwell::Entity healed) { world.remove<Bleeding>(healed); });
        });

    world.put(world.spawn_player(), Bleeding{.damage_per_second = 7, .time_left = std::chrono::seconds{3}});
    for (int tick = 1; tick <= 5 * 30; ++tick) {
        world.tick();
        for (const auto& change : world.events<tickwell::StatChanged>())
            std::cout << "tick " << tick << ": " << world.assets().stat(change.stat).id << " is " << change.value
                      << '\n';
    }
}
