// All that this game has. None of it is built in, and no file is read.
#pragma once

#include <chrono>
#include <stdexcept>
#include <tickwell/tickwell.hpp>

namespace rpg {

using namespace std::chrono_literals;

inline tickwell::Assets load_content() {
    using tickwell::Calculation;
    tickwell::PackBuilder game{"rpg"};
    game.stat("Strength", {.attribute = true, .initial = 5, .max = 99});
    game.stat("Speed", {.attribute = true, .initial = 6, .max = 20, .shared = true});
    game.stat("Life", {.max = 10, .derived = {{"Strength", 4}}, .shared = true});
    game.stat("Energy", {.max = 30});
    game.stat("Shield", {.initial = 0, .max = 50});
    game.cause("Venom").cause("Fangs");

    game.effect("Slow", {.duration = 2s, .bonuses = {{"Speed", 0.5, Calculation::Multiplicative}}, .shared = true});
    game.effect("Poison", {.duration = 5s, .max_stacks = 3, .every = 1s, .damage = {{"Venom", 3}}, .shared = true});
    game.effect("Sprint", {.duration = 1s, .bonuses = {{"Speed", 2, Calculation::Multiplicative}}});

    game.ability("Dash", {.costs = {{"Energy", 20}}, .cooldown = 3s, .effects_on_user = {"Sprint"}});
    game.ability("Ward", {.costs = {{"Energy", 5}}, .gains = {{"Shield", 10}}});
    game.ability("Bite", {.damage = {{"Fangs", 4}}, .effects_on_targets = {"Poison"}});

    game.item("Belt", {.slot = tickwell::GearSlot::Legs, .bonuses = {{"Strength", 3}}});
    game.item("Boots", {.slot = tickwell::GearSlot::Utility, .buttons = {{tickwell::Button::Ability1, "Dash"}}});

    const auto assets = tickwell::load_assets({game.pack()}, {}, {.built_in = false, .life = "Life"}).value();
    for (const auto& finding : assets.diagnostics()) throw std::logic_error{to_string(finding)};
    return assets;
}

/// The ids are looked up once.
struct Content {
    tickwell::Assets assets = load_content();
    tickwell::StatId life = assets.find_stat("Life").value();
    tickwell::StatId speed = assets.find_stat("Speed").value();
    tickwell::StatId energy = assets.find_stat("Energy").value();
    tickwell::StatId shield = assets.find_stat("Shield").value();
    tickwell::EffectId slow = assets.find_effect("Slow").value();
    tickwell::EffectId poison = assets.find_effect("Poison").value();
    tickwell::RootId ward = assets.find_root("Ward").value();
    tickwell::RootId bite = assets.find_root("Bite").value();
};

}  // namespace rpg
