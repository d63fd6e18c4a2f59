#include <tickwell/tickwell.hpp>

int main() {
    tickwell::World world{tickwell::load_assets().value()};
    const auto hero = world.spawn_player();
    world.actor(hero).damage(30);
    world.tick();
    return world.events<tickwell::StatChanged>().size() == 1 && world.stats(hero).get(tickwell::stat::health) == 70 ? 0
                                                                                                                    : 1;
}
