// Serves a fight in edition 2 to client.cpp. After each tick's bytes it sends what the client's replica must then show.

#include <sstream>

#include "relay.hpp"

namespace {

using namespace tickwell;

std::string shown_of(World& world, Entity entity, NetworkId id, StatId stat) {
    std::ostringstream line;
    line.precision(9);
    line << static_cast<int>(id) << ' ' << world.assets().stat(stat).id << ' ' << world.stats(entity).get(stat) << ' '
         << world.stats(entity).max(stat) << '\n';
    return line.str();
}

/// With what release 1 never had: an attribute, a max that is derived from it, and stacks of a shared effect.
Pack newer_things() {
    PackBuilder pack{"newer"};
    pack.stat("Vigor", {.attribute = true, .initial = 3, .max = 50})
        .stat("Poise", {.max = 5, .derived = {{"Vigor", 2}}, .regeneration = {{.amount = 1}}})
        .effect("Rally",
                {.duration = std::chrono::seconds{2}, .max_stacks = 3, .bonuses = {{"Vigor", 4}}, .shared = true});
    return pack.pack();
}

}  // namespace

int main() {
    World world{load_assets({"packs/arena", newer_things()}).value(), {.edition = 2}};
    const Entity hero = world.spawn_player(), sentry = world.spawn_npc("Iron_Sentry").value();
    Tracker tracker = world.tracker();
    const ViewerId viewer = tracker.add_viewer(hero, {.may_press = true});
    const NetworkId hero_id = tracker.show(viewer, hero), sentry_id = tracker.show(viewer, sentry);
    world.gear(hero).equip(GearSlot::Weapon, "Ash_Glaive").value();
    world.combat(hero).attack(Button::Primary, {{sentry}}).value();

    const Assets assets = world.assets();
    for (int tick = 0; tick < 300; ++tick) {
        if (tick % 100 < 4) world.effects(hero).apply("Rally").value();
        world.tick();
        std::string truth = world.contains(sentry) ? shown_of(world, sentry, sentry_id, stat::health) : "";
        for (const StatId stat : assets.stats()) truth += shown_of(world, hero, hero_id, stat);
        relay::send(tracker.take(viewer));
        relay::send(truth);
        tracker.receive(viewer, relay::receive().value()).value();
    }
}
