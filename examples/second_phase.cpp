// A boss with a second phase. The role change gives it a new handle, so the host keeps its UUID.
#include <iostream>
#include <tickwell/tickwell.hpp>

int main() {
    tickwell::World world{tickwell::load_assets({"../packs/farm"}).value()};
    const tickwell::Uuid boss = world.uuid(world.spawn_npc("Barn_Troll").value());

    for (int tick = 1; tick <= 200; ++tick) {
        if (const auto troll = world.find(boss); troll && tick % 30 == 0) world.actor(*troll).damage(35);
        world.tick();
        for (const auto& change : world.events<tickwell::RoleChanged>())
            std::cout << "tick " << tick << ": " << change.from << " becomes " << change.to << " with "
                      << world.stats(change.after).get(tickwell::stat::health) << " Health\n";
        for (const auto& action : world.events<tickwell::ActionReached>())
            if (action.type == "PlaySound")
                std::cout << "tick " << tick << ": play " << action.fields["SoundEventId"].text() << '\n';
    }
}
