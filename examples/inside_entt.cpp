// Tickwell inside a game that has its own ECS. Each side keeps the other's handle as a component.
#include <entt/entity/registry.hpp>
#include <iostream>
#include <tickwell/tickwell.hpp>

namespace {

struct Vitals {
    tickwell::Entity handle;
};
struct Sprite {
    std::string model;
};

}  // namespace

int main() {
    tickwell::World world{tickwell::load_assets({"../packs/farm"}).value()};
    entt::registry game;

    const entt::entity troll = game.create();
    const tickwell::Entity handle = world.spawn_npc("Barn_Troll").value();
    game.emplace<Vitals>(troll, handle);
    game.emplace<Sprite>(troll, world.npc(handle).appearance());
    world.put(handle, troll);

    for (int frame = 0; frame < 600 && game.valid(troll); ++frame) {
        for (const auto [entity, vitals] : game.view<Vitals>().each()) world.actor(vitals.handle).damage(2);
        world.tick();
        for (const auto& change : world.events<tickwell::RoleChanged>()) {
            const entt::entity own = world.get<entt::entity>(change.after);
            game.get<Vitals>(own).handle = change.after;
            std::cout << "the sprite is now " << (game.get<Sprite>(own).model = world.npc(change.after).appearance())
                      << '\n';
        }
        for (const auto& death : world.events<tickwell::Died>()) {
            std::cout << game.get<Sprite>(world.get<entt::entity>(death.entity)).model << " is gone\n";
            game.destroy(world.get<entt::entity>(death.entity));
            world.despawn(death.entity);
        }
    }
}
