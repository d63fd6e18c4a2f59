#include "support/play.hpp"

namespace tickwell::test {
namespace {

std::string change(const std::string& stat, int amount, const std::string& rest = "") {
    return R"({"Type":"ChangeStat","StatModifiers":{")" + stat + "\":" + std::to_string(amount) + "}" + rest + "}";
}

TEST(Interactions, ChangeStatHasFourBehavioursAndTwoUnits) {
    Play play{{{"Interactions/Set", change("Stamina", 50, R"(,"Behaviour":"Set","ValueType":"Percent")")},
               {"Interactions/Lesser", change("Health", 30, R"(,"Behaviour":"Min","Entity":"Target")")},
               {"Interactions/Greater", change("Health", 60, R"(,"Behaviour":"Max")")}}};
    play(
        "spawn a; spawn b; use a Set; expect a.Stamina == 7; use a Lesser --on b; expect a.Health == 100; expect "
        "b.Health == 30; use b Greater; expect b.Health == 60");
}

TEST(Interactions, ConditionsChooseBetweenNextAndFailed) {
    const std::string ends =
        R"("Next":)" + change("SignatureCharges", 1) + R"(,"Failed":)" + change("SignatureCharges", 10) + "}";
    Play play{
        {{"Interactions/Costly", R"({"Type":"StatsCondition","Costs":{"Stamina":5},)" + ends},
         {"Interactions/Lenient", R"({"Type":"StatsCondition","Lenient":true,"Costs":{"Stamina":5},)" + ends},
         {"Interactions/Clean", R"({"Type":"EffectCondition","Match":"None","EntityEffectIds":["Wet"],)" + ends},
         {"Effects/Wet", R"({"Infinite":true})"},
         {"Roots/Dry",
          R"({"Interactions":[{"Type":"ClearEntityEffect","EntityEffectId":"Wet"},{"Type":"ApplyEffect","EffectId":{"StatModifiers":{"Health":-4}}}]})"}}};
    play(
        "spawn a; stat set a Stamina 2; use a Costly; expect a.SignatureCharges == 10; use a Lenient; expect "
        "a.SignatureCharges == 11; expect a.Stamina == 2");
    play(
        "effect add a Wet; use a Clean; expect a.SignatureCharges == 21; use a Dry; use a Clean; expect "
        "a.SignatureCharges == 22; wait 1t; expect a.Health == 96");
}

TEST(Interactions, ALoopEndsWithAWarning) {
    Play play{{{"Interactions/Loop", change("Health", -1, R"(,"Next":"Loop")")}}};
    play("spawn a; use a Loop; expect a.Health == 99");
    EXPECT_THAT(play.take_warnings(), ElementsAre(HasSubstr("Loop.json:1:1: warning: a chain came back")));
}

TEST(Interactions, TriggersCannotMultiplyFromTickToTick) {
    const std::string flip = change("Echo", 1) + "," + change("Echo", -1);
    Play play{{{"Stats/Echo", R"({"Max":1,"MaxValueEffects":{"Interactions":{"Interactions":[)" + flip + "," + flip +
                                  "," + flip + "]}}}"}}};
    play("spawn a; stat maximize a Echo; wait 30t; expect a.Echo.max_triggers < 5760");
    EXPECT_THAT(play.take_warnings(), testing::Contains(HasSubstr("at most 64 chains")));
}

TEST(Interactions, AnUnknownTypeIsTheHostsAndMayBeRegistered) {
    const Files files{{"Interactions/Bang", R"({"Type":"Explode","Radius":3,"Failed":)" + change("Health", -5) + "}"}};
    World plain{load(files)};
    plain.effects(plain.spawn_player()).use("bang").value();
    plain.tick();
    ASSERT_EQ(plain.events<InteractionReached>().size(), 1U);
    EXPECT_EQ(plain.events<InteractionReached>()[0].fields["Radius"].number(), 3);

    World hosted{load(
        files,
        {.interactions = {{"Explode", [](const Node&) { return [](Store&, Entity, Entity) { return false; }; }}}})};
    const Entity hero = hosted.spawn_player();
    hosted.effects(hero).use("Bang").value();
    EXPECT_EQ(hosted.stats(hero).get(stat::health), 95);
}

TEST(Interactions, AHostsTypeThatUsesItselfStopsAtTheLimitOfSteps) {
    int runs = 0;
    const auto again = [&](Store& store, Entity user, Entity) {
        ++runs;
        return Effects{store, user}.use("Echo").has_value();
    };
    std::string ten_steps = R"({"Type":"Again"})";
    for (int step = 1; step < 10; ++step) ten_steps.insert(0, R"({"Type":"Simple","Next":)").append("}");
    World world{
        load({{"Interactions/Echo", ten_steps}}, {.interactions = {{"Again", [&](const Node&) { return again; }}}})};
    world.effects(world.spawn_player()).use("Echo").value();
    EXPECT_EQ(runs, 1000 / 10);
}

TEST(Gear, RefusesWhatDoesNotFitAndRecalculatesOnRequest) {
    World world{load_assets({in_project("packs/arcana")}).value()};
    const Entity hero = world.spawn_player();
    Gear gear = world.gear(hero);
    EXPECT_THAT(gear.equip(GearSlot::Head, "Moss_Robe").error().message, HasSubstr("chest"));
    EXPECT_EQ(gear.equip(GearSlot::Weapon, "Rowan_Staf").error().fix, "Rowan_Staff");
    EXPECT_EQ(gear.item(GearSlot::Weapon), "");
    EXPECT_FALSE(world.effects(hero).apply("Nope"));
    gear.queue_clear(stat::oxygen);
    gear.request_recalculation();
    EXPECT_EQ(world.stats(hero).get(stat::oxygen), 100);
    world.tick();
    EXPECT_EQ(world.stats(hero).get(stat::oxygen), 0);
}

TEST(Effects, AreListedInOrderAndExplained) {
    World world{
        load({{"Effects/Wet", R"({"Infinite":true,"StatModifiers":{"Oxygen":-2},"DamageCalculatorCooldown":1})"},
              {"Effects/Big",
               R"({"Duration":5,"RawStatModifiers":{"Oxygen":[{"CalculationType":"Additive","Amount":7}]}})"}})};
    const Entity hero = world.spawn_player();
    Effects effects = world.effects(hero);
    for (const char* id : {"wet", "big"}) effects.apply(id).value();
    world.tick(2s);
    EXPECT_THAT(effects.active(),
                ElementsAre(testing::FieldsAre("Wet", std::nullopt), testing::FieldsAre("Big", Duration{3s})));
    const StatExplanation why = explain_stat(world, hero, stat::oxygen);
    EXPECT_THAT(why.effects.at(0).text, testing::AllOf(HasSubstr("Wet"), HasSubstr("-2")));
    EXPECT_EQ(why.modifiers.at(0).sources.at(0).text, "7 from the effect `Big`");
    EXPECT_EQ(effects.remove("Wett").error().fix, "Wet");
    EXPECT_FALSE(effects.use("Nope"));
}

TEST(Interactions, AQueuedChainWaitsWhileItsEntityIsUnloaded) {
    World world{load({{"Stats/Echo", R"({"Max":1,"MaxValueEffects":{"Interactions":)" + change("Health", -5) + "}}"}})};
    Entity hero = world.spawn_player();
    world.stats(hero).maximize(world.assets().find_stat("Echo").value());
    world.tick();
    Holder holder = world.unload(hero);
    run_ticks(world, 3);
    hero = world.load(std::move(holder));
    EXPECT_EQ(world.stats(hero).get(stat::health), 100);
    run_ticks(world, 3);
    EXPECT_EQ(world.stats(hero).get(stat::health), 95);
}

}  // namespace
}  // namespace tickwell::test
