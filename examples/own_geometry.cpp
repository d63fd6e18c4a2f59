// A host with geometry of its own answers Selectors, and flies the projectiles.
#include <cmath>
#include <iostream>
#include <tickwell/tickwell.hpp>

namespace {

struct Flight {
    tickwell::Shot shot;
    tickwell::Entity shooter, target;
    tickwell::Duration arrival;
};
using Flights = std::vector<Flight>;

double distance(tickwell::Store& store, tickwell::Entity one, tickwell::Entity other) {
    return std::abs(tickwell::Actor{store, one}.position().x - tickwell::Actor{store, other}.position().x);
}

tickwell::Selector all_in_reach(const tickwell::Node& selector) {
    return [reach = selector["EndDistance"].number(3)](const tickwell::StepContext& step) {
        std::vector<tickwell::SelectedTarget> found;
        for (const tickwell::Entity entity : step.store.entities())
            if (distance(step.store, step.user, entity) <= reach) found.push_back({entity});
        return found;
    };
}

tickwell::Launcher straight_flight(const tickwell::Node& projectile) {
    return
        [speed = projectile["LaunchForce"].number(1)](const tickwell::StepContext& step, const tickwell::Shot& shot) {
            if (step.targets.empty()) return;
            const auto flight_time = tickwell::from_seconds(distance(step.store, step.user, step.targets[0]) / speed);
            step.store.resource<Flights>().push_back({shot, step.user, step.targets[0], step.moment + flight_time});
        };
}

void land_arrivals(tickwell::World& world) {
    for (const Flight& flight : std::exchange(world.resource<Flights>(), {})) {
        if (flight.arrival > world.clock().now())
            world.resource<Flights>().push_back(flight);
        else
            world.combat(flight.shooter).land(flight.shot, flight.target).value();
    }
}

}  // namespace

int main() {
    const tickwell::Registry geometry{.selector = all_in_reach, .launcher = straight_flight};
    const auto assets = tickwell::load_assets({"../packs/arena"}, geometry).value();
    tickwell::World world{assets, {.edition = 2, .rolls = tickwell::Rolls::Middle}};
    world.put_resource(Flights{});

    const auto hero = world.spawn_player(), beside = world.spawn_player(), distant = world.spawn_player();
    world.actor(beside).set_position({.x = 2});
    world.actor(distant).set_position({.x = 20});
    world.gear(hero).equip(tickwell::GearSlot::Weapon, "Ash_Glaive").value();
    world.gear(hero).equip(tickwell::GearSlot::Utility, "Cinder_Tome").value();
    world.gear(hero).recalculate();
    world.stats(hero).maximize(tickwell::stat::mana);

    world.combat(hero).press(tickwell::Button::Primary).value();
    for (int tick = 0; tick < 75; ++tick) {
        if (tick == 15) world.combat(hero).press(tickwell::Button::Ability1, {.targets = {distant}}).value();
        world.tick();
        for (const auto& hit : world.events<tickwell::Hit>())
            std::cout << tickwell::to_seconds(hit.moment) << " s: " << hit.amount << ' ' << hit.cause
                      << " at x = " << world.actor(hit.target).position().x << '\n';
        land_arrivals(world);
    }
}
