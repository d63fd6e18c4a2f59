#include "check/checking.hpp"
#include "support/play.hpp"
#include "support/quest.hpp"

namespace tickwell::test {
namespace {

TEST(Attributes, FactorsMultiplyAndAreGivenBack) {
    Play play{quest_pack()};
    play("spawn a; effect add a Tar; effect add a Web; expect a.Pace == 1.25; expect a.Pace.max == 30");
    EXPECT_THAT(play("why a Pace"), AllOf(HasSubstr("its base is 10, with"), HasSubstr("0.25 from the effect `Web`")));
    play("stat add a Pace 6; expect a.Pace.base == 16; expect a.Pace == 2; wait 3s; expect a.Pace == 4");
    play("wait 2s; expect a.Pace == 16; stat set a Pace 99; expect a.Pace.base == 30; respawn a; expect a.Pace == 10");
}

TEST(Attributes, AModifierOnMinIsIgnoredAloud) {
    Play play{quest_pack()};
    play("spawn a; modifier put a Pace floor add 20 --min; expect a.Pace == 10; expect a.Pace.min == 1");
    EXPECT_THAT(play.take_warnings(), ElementsAre(HasSubstr("`floor` on the Min of `Pace` is ignored")));
    EXPECT_THAT(findings(quest_pack({{"Items/Cane",
                                      "{'Weapon':{'StatModifiers':{'Pace':[{'Amount':2,'Target':'Min',"
                                      "'CalculationType':'Additive'}]}}}"}})),
                Contains(HasSubstr("an attribute's bounds never move")));
}

TEST(Attributes, RulesChangeTheBaseAndConditionsSeeTheValue) {
    Play play{quest_pack({
        {"Stats/Brawn",
         "{'Attribute':true,'InitialValue':4,'Min':0,'Max':8,'Regenerating':[{'Interval':1,'Amount':1,"
         "'RegenType':'Additive'}]}"},
        {"Stats/Pride",
         "{'Max':99,'Regenerating':[{'Interval':1,'Amount':1,'RegenType':'Additive','Conditions':[{'Id':"
         "'Stat','Stat':'Brawn','Amount':5}]}]}"},
    })};
    play("spawn a; spawn b; modifier put b Brawn curse multiply 0.5; wait 5.5s");
    play("expect b.Brawn.base == 8; expect b.Brawn == 4; expect b.Grit.max == 30; expect b.Pride == 0");
    play("expect a.Grit.max == 50; expect a.Pride == 5");
}

TEST(Derived, ANewEntityStartsWithItAndItFollowsAtOnce) {
    Play play{quest_pack()};
    play("spawn a; expect a.Grit.max == 30; expect a.Grit == 25; expect a.Might == 9; expect a.Might.base == 1");
    play("stat set a Brawn 1; expect a.Grit == 15; expect a.Might == 3");
    EXPECT_THAT(play("why a Grit"), HasSubstr("+5 derived from Brawn: 5 x 1"));
    play("despawn a; spawn b; expect b.Brawn.base == 4; expect b.Grit.max == 30");
}

TEST(Derived, ARespawnFillsToTheMaxThatItsAttributesGoBackTo) {
    Play play{quest_pack({{"Stats/Ardor", "{'StartsFull':true,'Max':0,'Derived':[{'Stat':'Brawn','Amount':3}]}"}})};
    play("spawn a; expect a.Ardor == 12; stat set a Brawn 1; expect a.Ardor == 3; respawn a; expect a.Ardor == 12");
}

TEST(Derived, ASwapOfGearClampsOnce) {
    Play play{quest_pack()};
    play("spawn a; equip a legs Girdle; stat maximize a Grit; expect a.Grit == 40");
    play("equip a legs Kilt; expect a.Grit == 40; equip a legs Girdle; expect a.Grit == 40");
}

TEST(Derived, IsRestoredAsNoChange) {
    World world{load(quest_pack())};
    const StatId brawn = world.assets().find_stat("Brawn").value(), grit = world.assets().find_stat("Grit").value();
    const Entity hero = world.spawn_player();
    world.stats(hero).set(brawn, 10);
    world.stats(hero).put_modifier(brawn, "rage", {2, Calculation::Multiplicative});
    world.stats(hero).maximize(grit);
    world.tick();

    const std::uint64_t hash = world.hash();
    world.restore(world.snapshot()).value();
    EXPECT_EQ(world.hash(), hash);
    const Stats stats = world.stats(hero);
    EXPECT_EQ(std::tuple(stats.base(brawn), stats.get(brawn), stats.get(grit)), std::tuple(10, 20, 110));
    world.tick();
    EXPECT_THAT(world.events<StatChanged>(), IsEmpty());
}

TEST(Derived, OnlyFromAnAttributeAndNeverInACircle) {
    const auto deriving = [](const std::string& from) {
        return "{'Attribute':true,'Max':9,'Derived':[{'Stat':'" + from + "','Amount':1}]}";
    };
    const Assets assets = load(with_quotes({{"Stats/Egg", deriving("Hen")},
                                            {"Stats/Hen", deriving("Egg")},
                                            {"Stats/Self", deriving("Self")},
                                            {"Stats/Odd", deriving("Mana")}}));
    EXPECT_THAT(assets.find_stat("Hen").error().message, HasSubstr("closes a circle"));
    EXPECT_THAT(assets.find_stat("Self").error().message, HasSubstr("closes a circle"));
    EXPECT_THAT(assets.find_stat("Odd").error().message, HasSubstr("only an attribute may be named"));
    EXPECT_FALSE(load_assets({pack_of({{"Stats/Health", deriving("Hen")}})}));
}

TEST(Derived, CountsTowardsASuspectInitialValue) {
    EXPECT_THAT(findings(quest_pack()), Not(Contains(HasSubstr("suspect"))));
    EXPECT_THAT(findings(quest_pack({{"Stats/Brawn", "{'Attribute':true,'InitialValue':1,'Max':9}"}})),
                Contains(HasSubstr("Max (15 with what is derived), so `Grit` starts at 15")));
}

/// The rule itself, with the modifiers in the order of their keys.
float plain_attribute(float base, float derived, const std::map<std::string, Modifier>& modifiers, float max) {
    float added = derived;
    for (const auto& [key, modifier] : modifiers)
        if (modifier.calculation == Calculation::Additive) added += modifier.amount;
    float value = base + added;
    for (const auto& [key, modifier] : modifiers)
        if (modifier.calculation == Calculation::Multiplicative) value *= modifier.amount;
    return std::clamp(value, 0.0F, max);
}

TEST(Attributes, AnyOrderOfPuttingAndRemovingGivesTheValueOfThoseThatRemain) {
    const Assets assets = load(quest_pack());
    const StatId brawn = assets.find_stat("Brawn").value(), might = assets.find_stat("Might").value();
    for (std::uint64_t seed = 0; seed < 40; ++seed) {
        Dice dice{seed};
        World world{assets};
        const Entity hero = world.spawn_player();
        Stats stats = world.stats(hero);
        std::map<StatId, std::map<std::string, Modifier>> remaining;
        float brawn_base = 4;
        for (int step = 0; step < 150; ++step) {
            const StatId stat = dice.pick({brawn, might});
            const std::string key(1, static_cast<char>('a' + dice.below(8)));
            const float amount = static_cast<float>(dice.below(30)) / 7;
            if (dice.one_in(2)) {
                stats.remove_modifier(stat, key);
                remaining[stat].erase(key);
            } else {
                remaining[stat][key] =
                    dice.one_in(2) ? Modifier{amount - 1} : Modifier{amount / 2, Calculation::Multiplicative};
                stats.put_modifier(stat, key, remaining[stat][key]);
            }
            if (dice.one_in(10)) stats.set(brawn, brawn_base = amount);
            if (dice.one_in(30)) world.restore(world.snapshot()).value();

            const float plain_brawn = plain_attribute(brawn_base, 0, remaining[brawn], 50);
            ASSERT_EQ(stats.get(brawn), plain_brawn) << seed << " " << step;
            ASSERT_EQ(stats.get(might), plain_attribute(1, 2 * plain_brawn, remaining[might], 999));
            ASSERT_EQ(stats.max(assets.find_stat("Grit").value()), 10 + 5 * plain_brawn);
        }
    }
}

TEST(Attributes, ReachAClientAsPlainValuesAndGivenBounds) {
    World world{load(quest_pack())};
    const StatId brawn = world.assets().find_stat("Brawn").value(), grit = world.assets().find_stat("Grit").value();
    const Entity hero = world.spawn_player();
    const ViewerId viewer = world.tracker().add_viewer(hero);
    Replica replica;
    const auto shown = [&](StatId stat) {
        world.tick();
        replica.receive(world.tracker().take(viewer)).value();
        const ReplicatedStat mirrored = replica.stat(replica.self().value(), stat).value();
        return std::tuple{mirrored.value, mirrored.max, mirrored.modifiers.size()};
    };
    EXPECT_EQ(shown(grit), std::tuple(25, 30, 0));
    world.stats(hero).put_modifier(brawn, "curse", {0.5, Calculation::Multiplicative});
    world.stats(hero).add(brawn, -2, Predictable::All);
    EXPECT_EQ(shown(brawn), std::tuple(1, 50, 0));
    EXPECT_EQ(shown(grit), std::tuple(15, 15, 0));

    world.tracker().receive(viewer, replica.predict({brawn, Operation::Add, -1})).value();
    EXPECT_EQ(shown(brawn), std::tuple(1, 50, 0));
}

}  // namespace
}  // namespace tickwell::test
