#include "check/checking.hpp"
#include "support/play.hpp"
#include "support/quest.hpp"

namespace tickwell::test {
namespace {

using testing::Field;

TEST(Stacks, MultiplyPulsesUpToTheirLimitAndEndTogether) {
    for (const std::string edition : {"1", "2"}) {
        Play play{quest_pack()};
        play("edition " + edition + "; spawn a; effect add a Toxin; wait 0.5s; effect add a Toxin; effect add a Toxin");
        play("effect add a Toxin --scale 0.5; expect a.stacks.Toxin == 3");
        EXPECT_THAT(play("why a Health"),
                    HasSubstr("-6 every 1 s from the effect `Toxin`, with 3 stacks and scale 0.5"));
        // The pulse clock has run on, so they come at 1, 2 and 3 s.
        play("wait 0.5s; expect a.Health == 94; wait 2.4s; expect a.stacks.Toxin == 3; wait 0.1s");
        play("expect a.stacks.Toxin == 0; expect a.Health == 82");
    }
}

TEST(Stacks, ScaleAdditiveModifiersAndRepeatFactors) {
    Play play{quest_pack({{"Effects/Frenzy",
                           "{'Infinite':true,'MaxStacks':9,'RawStatModifiers':{'Brawn':[{'Amount':1,"
                           "'CalculationType':'Additive'},{'Amount':2,'CalculationType':'Multiplicative'}]}}"}})};
    play("spawn a; effect add a Frenzy --for 1s; effect add a Frenzy --scale 3 --for 1s; expect a.Brawn == 40");
    play(
        "wait 1s; expect a.Brawn == 4; effect add a Frenzy --for 1s; effect add a Frenzy; wait 2s; expect a.Brawn == "
        "24");
}

TEST(Sources, EachHasItsOwnInstanceIfTheEffectSaysSo) {
    Play play{quest_pack()};
    play(
        "spawn a; spawn b; spawn c; effect add c Gash --by a; effect add c Gash --by b --scale 3; effect add c Gash "
        "--by a");
    play("expect c.stacks.Gash == 2; save s; effect remove c Gash; expect c.stacks.Gash == 0");
    play("load s; wait 3s; expect c.Grit == 17");
}

TEST(Sources, APulseIsItsSourcesEvenOnceThatIsGone) {
    Play play{quest_pack({{"Stats/Calm",
                           "{'Max':9,'Regenerating':[{'Interval':1,'Amount':1,'RegenType':'Additive',"
                           "'Conditions':[{'Id':'OutOfCombat'}]}]}"}})};
    play("edition 2; spawn a; spawn b; stat set b Health 10; use a Spit --on b; wait 1.5s");
    play("expect a.dealt == 4; expect a.hits == 0; expect a.Calm == 2");
    play("despawn a; wait 2s; expect b.killer == a; expect a.dealt == 12");
}

TEST(Sources, EditionOneGivesOneOnlyToEffectsWithTickwellsKeys) {
    World world{load(quest_pack({{"Roots/Smear", "{'Interactions':[{'Type':'ApplyEffect','EffectId':'Tar'}]}"}}))};
    const Entity snake = world.spawn_player(), hero = world.spawn_player();
    world.effects(hero).use("Smear").value();
    world.effects(snake).use("Spit", hero).value();
    EXPECT_THAT(world.effects(hero).instances(), ElementsAre(Field(&EffectInstance::source_uuid, std::nullopt),
                                                             Field(&EffectInstance::source_uuid, world.uuid(snake))));
    world.stats(hero).set(stat::health, 1);
    run_ticks(world, 30);
    EXPECT_THAT(world.events<Died>(), ElementsAre(Field(&Died::killer_uuid, world.uuid(snake))));
}

TEST(Kinds, AreKeptOffByImmunityAndEndedByADispel) {
    World world{load(quest_pack())};
    Effects effects = world.effects(world.spawn_player());
    const EffectId toxin = world.assets().find_effect("TOXIN").value();
    effects.apply(toxin).value();
    effects.apply("Ward").value();
    EXPECT_EQ(effects.apply(toxin).error().message, "the effect `Ward` makes it immune");
    EXPECT_EQ(effects.stacks(toxin), 1U);
    EXPECT_THAT(effects.dispel("Poisn").error().message, HasSubstr("did you mean `Poison`?"));
    EXPECT_EQ(effects.dispel("Poison").value(), 1U);
    EXPECT_THAT(effects.active(), ElementsAre(Field(&ActiveEffect::id, "Ward")));

    EXPECT_THAT(findings(quest_pack({{"Effects/Ward", "{'ImmuneTo':['Poisen']}"}})),
                Contains(HasSubstr("keeps nothing off: did you mean `Poison`?")));
    EXPECT_THAT(verdicts({pack_of({{"Effects/Rot", "{'Duration':1,'MaxStacks':2}"}})}),
                ElementsAre(testing::StartsWith(R"(warning game-spelling at "MaxStacks")")));
}

TEST(EffectEvents, TellOfEachChangeOnce) {
    using enum EffectChanged::Kind;
    World world{load(quest_pack())};
    const Entity snake = world.spawn_player(), hero = world.spawn_player();
    for (int bite = 0; bite < 4; ++bite) world.effects(hero).apply("Toxin", {.source = snake, .duration = 1s}).value();
    world.effects(hero).apply("Web").value();

    std::vector<std::tuple<EffectChanged::Kind, std::string_view, int, bool>> seen;
    for (int tick = 0; tick < 40; ++tick) {
        if (tick == 35) world.stats(hero).minimize(stat::health);
        world.tick();
        for (const EffectChanged& event : world.events<EffectChanged>())
            seen.emplace_back(event.kind, event.id, event.stacks, event.source_uuid == world.uuid(snake));
    }
    using std::tuple;
    EXPECT_THAT(seen, ElementsAre(tuple(Applied, "Toxin", 1, true), tuple(Stacked, "Toxin", 2, true),
                                  tuple(Stacked, "Toxin", 3, true), tuple(Renewed, "Toxin", 3, true),
                                  tuple(Applied, "Web", 1, false), tuple(Expired, "Toxin", 3, true),
                                  tuple(Removed, "Web", 1, false)));
}

TEST(Removal, ApplyingAnEffectThatLingersIsRefusedAloud) {
    for (const std::string fields :
         {"'Infinite':true,'RemovalBehavior':'Infinite'", "'Duration':9,'RemovalBehavior':'Duration'"}) {
        const Files files = with_quotes({{"Effects/Glow", "{" + fields + "}"}});
        World world{load(files)};
        Effects effects = world.effects(world.spawn_player());
        effects.apply("Glow").value();
        effects.apply("Glow").value();
        effects.remove("Glow").value();
        EXPECT_THAT(effects.apply("Glow").error().message, HasSubstr("is about to end"));
        run_ticks(world, 31);
        EXPECT_FALSE(effects.has("Glow"));
        EXPECT_THAT(check_packs({pack_of(files)}).value(), Contains(Field(&Diagnostic::message, HasSubstr("lingers"))));
    }
}

TEST(Removal, ARefusalDoesNotCutADurationOfItsOwn) {
    World world{load(with_quotes(
        {{"Effects/Glow", "{'Infinite':true,'RemovalBehavior':'Duration','OverlapBehavior':'Overwrite'}"}}))};
    Effects effects = world.effects(world.spawn_player());
    effects.apply("Glow", {.duration = 10s}).value();
    EXPECT_EQ(effects.apply("Glow").error().code, "refused");
    run_ticks(world, 290);
    EXPECT_TRUE(effects.has("Glow"));
}

TEST(Stacks, FollowAnEditOfTheirEffect) {
    World world{load(quest_pack())};
    const Entity a = world.spawn_player(), b = world.spawn_player();
    for (const Entity source : {a, b})
        for (const char* effect : {"Toxin", "Gash"}) world.effects(a).apply(effect, {source, 2}).value();
    const EffectId toxin = world.assets().find_effect("Toxin").value();

    world.reload(load({})).value();
    EXPECT_EQ(world.effects(a).apply(toxin).error().code, "missing-reference");
    const auto warnings = world.reload(load(quest_pack({{"Effects/Gash", "{'Duration':2}"}}))).value();
    EXPECT_THAT(warnings, ElementsAre(Field(&Diagnostic::code, "effect-ended")));
    const EffectInstance poison = world.effects(a).instances().at(0);
    EXPECT_EQ(std::tuple(poison.effect, poison.stacks, poison.scale, poison.source_uuid),
              std::tuple(toxin, 2, 2, world.uuid(b)));
}

}  // namespace
}  // namespace tickwell::test
