#include "support/packs.hpp"

namespace tickwell::test {
namespace {

/// The rule itself: the amounts are summed as floats, in the order of their keys.
float plain_max(float base, const std::map<std::string, float>& amounts) {
    float sum = 0;
    for (const auto& [key, amount] : amounts) sum += amount;
    return base + sum;
}

TEST(ManyModifiers, GiveTheBoundsThatAFewWould) {
    World world{load_assets().value()};
    const Entity hero = world.spawn_player();
    std::map<StatId, std::map<std::string, float>> model;
    Dice dice{3};
    for (std::size_t step = 0; step < 3000; ++step) {
        const StatId stat = dice.pick({stat::oxygen, stat::stamina, stat::mana});
        const std::string key = std::to_string(10'000 + (dice.one_in(2) ? step : dice.below(step + 1)));
        const float amount = static_cast<float>(dice.below(1000)) / 7;
        if (dice.one_in(5)) {
            ASSERT_EQ(world.stats(hero).remove_modifier(stat, key), model[stat].erase(key) == 1);
        } else {
            world.stats(hero).put_modifier(stat, key, {amount});
            model[stat][key] = amount;
        }
        if (step % 1000 == 999) world.restore(world.snapshot()).value();
        ASSERT_EQ(world.stats(hero).max(stat), plain_max(world.assets().stat(stat).max, model[stat])) << step;
        ASSERT_EQ(world.stats(hero).modifier(stat, key).has_value(), model[stat].contains(key));
    }
    world.despawn(hero);
    Stats heir = world.stats(world.spawn_player());
    heir.put_modifier(stat::oxygen, "zzz", {1});
    EXPECT_EQ(heir.max(stat::oxygen), 101);
}

TEST(ManyModifiers, ACustomOneIsNotAskedOnceForEachOfTheOthersInARestore) {
    int calls = 0;
    Registry registry;
    registry.modifiers["count"] = [&](float bound, std::span<const float>) { return ++calls, bound; };
    World world{load({}, registry)};
    Stats stats = world.stats(world.spawn_player());
    for (int key = 0; key < 500; ++key) stats.put_modifier(stat::mana, std::to_string(key), {1});
    stats.put_modifier(stat::mana, "last", {.custom = "count"});
    calls = 0;
    world.restore(world.snapshot()).value();
    EXPECT_EQ(calls, 1);
}

}  // namespace
}  // namespace tickwell::test
