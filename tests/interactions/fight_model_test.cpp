#include "interactions/random_fight.hpp"

namespace tickwell::test {
namespace {

using combat_model::Blow;

void add_blows(std::span<const Hit> hits, std::vector<Blow>& blows) {
    for (const Hit& hit : hits) {
        const auto moment = std::chrono::duration_cast<std::chrono::milliseconds>(hit.moment);
        EXPECT_EQ(moment, hit.moment);
        blows.push_back(
            {static_cast<int>(moment.count()), static_cast<int>(hit.target.index), std::string{hit.cause}, hit.amount});
    }
}

TEST(FightModel, RandomWeaponsArmourAndPressesDoAsTheModelDoes) {
    std::size_t all_blows = 0, refusals = 0;
    for (std::uint64_t seed = 0; seed < 300; ++seed) {
        SCOPED_TRACE(seed);
        Dice dice{seed};
        const RandomFight fight{dice};
        World world{fight.assets(), {.edition = 2}};
        const std::vector<Entity> all = fight.set_up(world);
        Combat combat = world.combat(all.back());
        combat_model::Fight model{fight.arms, fight.own_armor, fight.targets};

        std::vector<Blow> blows;
        for (int now = 0; now < 12'000;) {
            if (const int hold = dice.pick({0, 0, 120, 500}); dice.one_in(2)) {
                const bool started = combat.press(Button::Primary, {all, std::chrono::milliseconds{hold}}).has_value();
                ASSERT_EQ(started, model.press(hold)) << now;
                refusals += started ? 0 : 1;
            }
            const int length = dice.pick({10, 50, 50, 350, 700});
            world.tick(std::chrono::milliseconds{length});
            model.advance_to(now += length);
            add_blows(world.events<Hit>(), blows);
            ASSERT_EQ(combat.busy(), model.busy > 0) << now;
            ASSERT_EQ(world.stats(all.back()).get(world.assets().find_stat("Grit").value()), model.grit) << now;
        }
        ASSERT_TRUE(blows == model.blows);
        all_blows += blows.size();
    }
    EXPECT_GT(all_blows, 20'000U);
    EXPECT_GT(refusals, 1'000U);
}

TEST(FightModel, TheMomentsOfHitsDoNotDependOnTheTickRate) {
    std::size_t all_hits = 0;
    for (std::uint64_t seed = 0; seed < 40; ++seed) {
        Dice dice{seed};
        const RandomFight fight{dice};
        const Assets assets = fight.assets(0.5);
        const auto hits_at = [&](int tick_rate) {
            World world{assets, {.tick_rate = tick_rate, .edition = 2}};
            const std::vector<Entity> all = fight.set_up(world);
            world.combat(all.back()).attack(Button::Primary, {all, 200ms}).value();
            std::vector<std::pair<Duration, float>> hits;
            for (int tick = 0; tick < 6 * tick_rate; ++tick) {
                world.tick();
                for (const Hit& hit : world.events<Hit>()) hits.emplace_back(hit.moment, hit.amount);
            }
            return hits;
        };
        const auto usual = hits_at(30);
        for (const int tick_rate : {1, 7, 144}) ASSERT_EQ(hits_at(tick_rate), usual) << seed << " at " << tick_rate;
        all_hits += usual.size();
    }
    EXPECT_GT(all_hits, 1'000U);
}

TEST(FightModel, ASaveAtAnyTickChangesNothing) {
    for (std::uint64_t seed = 0; seed < 25; ++seed) {
        Dice dice{seed};
        const RandomFight fight{dice};
        const Assets assets = fight.assets(0.5);
        World steady{assets, {.seed = seed, .edition = 2}}, interrupted{assets};
        const std::vector<Entity> all = fight.set_up(steady);
        steady.gear(all[0]).equip(GearSlot::Weapon, "W").value();
        for (const Entity attacker : {all.back(), all[0]})
            steady.combat(attacker).attack(Button::Primary, {all, 200ms}).value();

        interrupted.restore(steady.snapshot()).value();
        for (int tick = 0; tick < 90; ++tick) {
            steady.tick();
            interrupted.tick();
            ASSERT_EQ(interrupted.hash(), steady.hash()) << seed << " at " << tick;
            if (tick % 2 == 0)
                ASSERT_THAT(interrupted.restore(interrupted.snapshot()).value(), IsEmpty());
            else
                ASSERT_THAT(interrupted.reload(assets).value(), IsEmpty());
        }
    }
}

}  // namespace
}  // namespace tickwell::test
