// A host's own stage in the damage pipeline: a ward that soaks up damage until it is spent.
#include <algorithm>
#include <iostream>
#include <tickwell/tickwell.hpp>

namespace {

struct Ward {
    float strength;
};

void soak(tickwell::PendingDamage& damage) {
    Ward* ward = damage.store.try_get<Ward>(damage.target);
    if (!ward) return;
    const float soaked = std::min(ward->strength, damage.amount);
    ward->strength -= soaked;
    damage.amount -= soaked;
}

}  // namespace

int main() {
    const auto assets = tickwell::load_assets({"../packs/arena"}).value();
    tickwell::World world{assets, {.edition = 2, .rolls = tickwell::Rolls::Middle}};
    world.add_damage_stage(soak);

    const auto hero = world.spawn_player(), mage = world.spawn_player();
    world.put(mage, Ward{20});
    world.gear(hero).equip(tickwell::GearSlot::Weapon, "Ash_Glaive").value();
    world.combat(hero).attack(tickwell::Button::Primary, {.targets = {mage}}).value();

    for (int tick = 0; tick < 50; ++tick) {
        world.tick();
        for (const auto& hit : world.events<tickwell::Hit>())
            std::cout << tickwell::to_seconds(hit.moment) << " s: " << hit.breakdown.base << ' ' << hit.cause
                      << " deals " << hit.amount << '\n';
    }
}
