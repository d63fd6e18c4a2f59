// A system that changes stats. It runs before the tick's changes are reported, so clients hear of them at once.
#include <iostream>
#include <tickwell/tickwell.hpp>

namespace {

struct Bleeding {
    float damage;
    int wounds;
};

}  // namespace

int main() {
    tickwell::World world{tickwell::load_assets().value()};
    world.add_entity_system<Bleeding>(
        {.name = "bleeding", .interval = std::chrono::seconds{1}},
        [&](tickwell::Duration /*dt*/, tickwell::Entity entity, Bleeding& bleeding) {
            world.actor(entity).damage(bleeding.damage);
            if (--bleeding.wounds == 0)
                world.defer(entity, [&](tickwell::Entity healed) { world.remove<Bleeding>(healed); });
        });

    world.put(world.spawn_player(), Bleeding{.damage = 7, .wounds = 3});
    for (int tick = 1; tick <= 5 * 30; ++tick) {
        world.tick();
        for (const auto& change : world.events<tickwell::StatChanged>())
            std::cout << "tick " << tick << ": " << world.assets().stat(change.stat).id << " is " << change.value
                      << '\n';
    }
}
