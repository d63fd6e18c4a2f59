#include "interactions/weapons.hpp"

namespace tickwell::test {
namespace {

TEST(Pipeline, ARollStaysInItsRangeAndFollowsTheSeed) {
    const Assets assets = load(
        {{"Items/W", weapon(root(strike("'BaseDamage':{'Physical':10,'Fire':20},'RandomPercentageModifier':0.2")))}});
    const auto rolls_with = [&](std::uint64_t seed) {
        World world{assets, {.seed = seed, .edition = 2}};
        const Entity hero = world.spawn_player(), foe = world.spawn_player();
        world.gear(hero).equip(GearSlot::Weapon, "W").value();
        std::vector<float> rolls;
        for (int press = 0; press < 200; ++press) {
            world.stats(foe).maximize(stat::health);
            world.combat(hero).press(Button::Primary, {{foe}}).value();
            world.tick(1s);
            const auto hits = world.events<Hit>();
            EXPECT_EQ(2 * hits[0].breakdown.after_roll, hits[1].breakdown.after_roll);
            rolls.push_back(hits[0].breakdown.after_roll);
        }
        return rolls;
    };
    const std::vector<float> rolls = rolls_with(1);
    EXPECT_NEAR(std::ranges::min(rolls), 8.1, 0.1);
    EXPECT_NEAR(std::ranges::max(rolls), 11.9, 0.1);
    EXPECT_EQ(rolls, rolls_with(1));
    EXPECT_NE(rolls, rolls_with(2));
}

TEST(Pipeline, DpsAndTheClassBonusAndGainsOnHit) {
    const std::string blow =
        strike("'BaseDamage':{'Physical':10},'Type':'Dps','Class':'Charged'",
               ",'RunTime':2,'EntityStatsOnHit':[{'EntityStatId':'SignatureCharges','Amount':10}]");
    Play play{{{"Items/W", weapon(root(blow))},
               {"Items/Hat", json("{'Armor':{'ArmorSlot':'Head','DamageClassEnhancement':{'Charged':[{'Amount':4,'"
                                  "CalculationType':'Additive'}]}}}")}}};
    play(armed +
         "spawn foe --count 2; equip a head Hat; press a primary --on foe; expect a.dealt == 48; expect "
         "a.SignatureCharges == 16");
}

TEST(Pipeline, ABonusLiftsABlowButNotAProjectileOrTheCostOfABlock) {
    const std::string blow = "{'Type':'DamageEntity','DamageCalculator':{'BaseDamage':{'Fire':10,'Ice':0}}}";
    Play play{{{"Items/W", json("{'Interactions':{'Primary':" + root(strike("'BaseDamage':{'Fire':10}")) +
                                ",'Secondary':" + root("{'Type':'Projectile','Config':'Bolt'}") + "}}")},
               {"Shots/Bolt", json("{'Interactions':{'ProjectileHit':" + root(blow) + "}}")},
               {"Items/Shield",
                weapon(root(
                    "{'Type':'Wielding','DamageModifiers':{'Fire':0},'StaminaCost':{'CostType':'Damage','Value':5}}"))},
               {"Items/Hat", json("{'Armor':{'ArmorSlot':'Head','DamageEnhancement':{'Fire':[{'Amount':1,'"
                                  "CalculationType':'Multiplicative'}]}}}")}}};
    play(armed +
         "equip a head Hat; press a secondary --on b; expect a.dealt == 10; expect a.hits == 1; press a primary --on "
         "b; expect a.dealt == 30");
    play("wait 1s; equip b weapon Shield; press b primary --hold 9s; press a primary --on b; expect b.Stamina == 8");
}

TEST(Pipeline, EffectsResistAndTheirPulsesAreResisted) {
    Play play{{{"Effects/Burn",
                json("{'Duration':3,'DamageCalculatorCooldown':1,'DamageCalculator':{'BaseDamage':{'Fire':10}}}")},
               {"Effects/Salve",
                json("{'Duration':9,'DamageResistance':{'Elemental':[{'Amount':0.5,'CalculationType':'Percent'}]}}")}}};
    play(
        "edition 2; spawn a; effect add a Salve; effect add a Burn; wait 3s; expect a.Health == 85; damage a 10; "
        "expect a.Health == 75");
}

TEST(Pipeline, AHostsStagesRunInOrderAndMayCancel) {
    World world{load({}), {.edition = 2}};
    const Entity hero = world.spawn_player(), foe = world.spawn_player();
    world.add_damage_stage([](PendingDamage& damage) { damage.cancelled = damage.cause == "Ice"; });
    world.add_damage_stage([](PendingDamage& damage) { damage.amount += 1; });
    world.add_damage_stage([](PendingDamage& damage) { damage.amount *= 10; });

    EXPECT_FALSE(world.combat(foe).damage(5, "Ice", hero));
    EXPECT_TRUE(world.combat(foe).damage(11, "Void", hero));
    world.tick();
    ASSERT_EQ(world.events<Hit>().size(), 1U);
    const Hit& hit = world.events<Hit>()[0];
    EXPECT_EQ(std::tuple(hit.source, hit.cause, hit.amount, hit.blocked), std::tuple(hero, "Void", 120, false));
    EXPECT_THAT(world.events<Died>(), ElementsAre(testing::Field(&Died::killer_uuid, world.uuid(hero))));
}

TEST(Pipeline, CausesThatInheritFromEachOtherStillEnd) {
    Play play{{{"Causes/Yin", json("{'Inherits':'Yang'}")}, {"Causes/Yang", json("{'Inherits':'Yin'}")}}};
    play("edition 2; spawn a; damage a 10 --cause Yin; expect a.Health == 90");
    play.take_warnings();
    EXPECT_THAT(findings({{"Causes/Yin", json("{'Inherits':'Yin'}")}}), ElementsAre(HasSubstr("cycle")));
}

}  // namespace
}  // namespace tickwell::test
