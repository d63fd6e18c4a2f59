// A small role-playing game, in five scenes.
#include <array>
#include <iostream>

#include "zone.hpp"

namespace rpg {
namespace {

void pass_time(Zone& zone, int ticks) {
    for (int tick = 0; tick < ticks; ++tick) {
        zone.tick();
        for (const auto& death : zone.events<tickwell::Died>())
            std::cout << "  " << zone.name_of(death.uuid) << " is killed by " << zone.name_of(death.killer_uuid)
                      << '\n';
    }
}

void attributes(const Content& content) {
    std::cout << "A belt and a slow\n";
    Zone town{content, 1};
    const auto hero = town.spawn("Ada");
    const auto stats = town.stats(hero);

    town.gear(hero).equip(tickwell::GearSlot::Legs, "Belt").value();
    town.effects(hero).apply(content.slow).value();
    std::cout << "  Life goes up to " << stats.max(content.life) << ", and Speed is " << stats.get(content.speed)
              << '\n';
    pass_time(town, 20);
    std::cout << "  two seconds later Speed is " << stats.get(content.speed) << '\n';
}

void poison_and_shield(const Content& content) {
    std::cout << "A shield, and a poison that stacks\n";
    Zone cave{content, 2};
    const auto hero = cave.spawn("Ada"), adder = cave.spawn("the adder");

    cave.effects(hero).start(content.ward).value();
    for (int bites = 0; bites < 4; ++bites) cave.effects(adder).start(content.bite, hero).value();
    std::cout << "  four bites leave " << cave.stats(hero).get(content.life) << " Life and "
              << cave.effects(hero).stacks(content.poison) << " stacks\n";
    pass_time(cave, 50);
}

void prediction(const Content& content) {
    std::cout << "A dash that the client predicts\n";
    Zone town{content, 1};
    const auto hero = town.spawn("Ada");
    town.gear(hero).equip(tickwell::GearSlot::Utility, "Boots").value();

    auto server = town.tracker();
    const auto viewer = server.add_viewer(hero, {.may_press = true});
    tickwell::Replica client{content.assets, [&](tickwell::World& own) { add_shields(own, content.shield); }};
    const auto exchange = [&](const tickwell::Bytes& request) {
        server.receive(viewer, request).value();
        town.tick();
        client.receive(server.take(viewer)).value();
        for (const auto& answer : client.answers())
            std::cout << "  the server " << (answer.refusal ? "refuses: " + answer.refusal->message : "accepts")
                      << '\n';
    };
    const auto show = [&] {
        const auto self = client.self().value();
        std::cout << "  the client shows Speed " << client.stat(self, content.speed).value().value << " and Energy "
                  << client.stat(self, content.energy).value().value << '\n';
    };
    exchange({});

    // Something drains the hero while the first press is on its way.
    for (const float energy_on_arrival : {5.0F, 30.0F}) {
        const tickwell::Bytes request = client.press({tickwell::Button::Ability1}).value();
        show();
        town.stats(hero).set(content.energy, energy_on_arrival);
        exchange(request);
        show();
        town.stats(hero).maximize(content.energy);
        exchange({});
    }
}

void rollback(const Content& content) {
    std::cout << "A rollback, for a ward that was cast in time and heard of late\n";
    Zone arena{content, 3};
    const auto hero = arena.spawn("Ada"), adder = arena.spawn("the adder");
    const tickwell::Bytes earlier = arena.snapshot();
    const auto play_eight_ticks = [&] {
        arena.effects(adder).start(content.bite, hero).value();
        pass_time(arena, 8);
        std::cout << "  Life is " << arena.stats(hero).get(content.life) << '\n';
    };

    play_eight_ticks();
    arena.restore(earlier).value();
    arena.effects(hero).start(content.ward).value();
    play_eight_ticks();
}

void travel(const Content& content) {
    std::cout << "Travel, with a poison from the last world\n";
    Zone cave{content, 2}, town{content, 1};
    const std::array party{cave.spawn("Ada"), cave.spawn("Bo")};
    cave.effects(party[1]).apply(content.poison, {.source = cave.spawn("the adder"), .scale = 4}).value();

    const auto arrived = town.restore_party(cave.save_party(party)).value().entities;
    for (const auto traveller : party) cave.despawn(traveller);
    for (const auto traveller : arrived) std::cout << "  " << town.get<Name>(traveller).text << " arrives\n";
    pass_time(town, 50);
}

}  // namespace
}  // namespace rpg

int main() {
    const rpg::Content content;
    for (const auto scene : {rpg::attributes, rpg::poison_and_shield, rpg::prediction, rpg::rollback, rpg::travel})
        scene(content);
}
