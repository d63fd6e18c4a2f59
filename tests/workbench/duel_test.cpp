#include "duel/duel_report.hpp"
#include "interactions/weapons.hpp"

namespace tickwell::test {
namespace {

using namespace workbench;
using testing::Not;

DuelResult fight(const Assets& assets, const DuelTerms& terms) {
    MemoryHost host;
    Duel duel{host, assets, terms, {}};
    while (!duel.advance(7)) continue;
    return std::move(duel).finish();
}

Assets arena() { return load_assets({in_project("packs/arena")}).value(); }

// The plate leaves (14 - 2) x 0.75 = 9 of a cut and 21 of a sweep. A combo takes 1.8 s and deals 39. Stamina comes back
// in time for each sweep, so the fourth takes the last of 150 Health, at 3 x 1.8 + 1 + 0.5 s.
TEST(Duel, AgreesWithAFightWorkedOutOnPaper) {
    const DuelResult duel = fight(arena(), {"ash_glaive", "Iron_Sentry"});
    EXPECT_THAT(
        duel_json(duel),
        HasSubstr(
            R"({"killed":true,"hits":12,"presses":12,"seconds":6.9,"dealt":156,"spent":{"Stamina":12},"assumed":[])"));
    EXPECT_THAT(duel_text(duel, {}), HasSubstr("30 Slashing, resisted down to 21"));
}

// The first bolt's effect pulses once before the limit, and there is no Mana for a second.
TEST(Duel, CountsWhatTheHerosEffectsDealOnce) {
    const std::string burn =
        json("{'Duration':9,'DamageCalculatorCooldown':2,'DamageCalculator':{'BaseDamage':{'Fire':7}}}");
    const Pack hotter = Pack::from_memory(
        "hotter", {{pack_path("Effects/Smouldering"), burn}, {pack_path("Stats/Mana"), json("{'Max':15}")}});
    const Assets assets = load_assets({in_project("packs/arena"), hotter}).value();
    const DuelResult duel =
        fight(assets, {.weapon = "Cinder_Tome", .against = "player", .button = "ability1", .within = "3.9s"});
    EXPECT_THAT(duel_text(duel, {}), testing::AllOf(HasSubstr("; 7 of it by effects."), Not(HasSubstr(" more"))));
}

TEST(Duel, ItsScenarioDoesTheSame) {
    const DuelTerms terms{.weapon = "Ash_Glaive", .against = "player", .their_armor = {"Sentry_Plate"}, .seed = 4};
    const DuelResult duel = fight(arena(), terms);
    Play play;
    play.session.setup.packs = {in_project("packs/arena")};
    EXPECT_EQ(play(duel_scenario(arena(), terms)),
              fmt::format("hero.presses = {}\nhero.hits = {}\nhero.dealt = {}\nfoe.died_at = {}\n", duel.presses,
                          duel.hits, duel.dealt, duel.seconds));
}

TEST(Duel, InventsNoTimeForWhatIsMissing) {
    const std::string vars = ",'InteractionVars':{'Swing':" + root(strike(12)) + "}";
    const Assets assets =
        load({{"Items/Heir", json("{'Parent':'Template_Of_The_Game'" + vars + "}")},
              {"Items/Half", weapon(root("'Wind_Up_Of_The_Game',{'Type':'Replace','Var':'Swing'}"), vars)}});
    const DuelResult heir = fight(assets, {"Heir", "player"}), half = fight(assets, {"Half", "player"});
    for (const DuelResult* duel : {&heir, &half}) {
        EXPECT_THAT(duel_json(*duel), HasSubstr(R"("seconds":null)"));
        EXPECT_THAT(duel_text(*duel, {}), testing::AllOf(HasSubstr("Swing  12 Physical"), HasSubstr("Of_The_Game"),
                                                         HasSubstr("--base"), Not(HasSubstr(" s "))));
    }
    EXPECT_EQ(half.hits, 9U);
}

TEST(Duel, SaysWhyNothingLanded) {
    const Assets assets =
        load({{"Items/W", weapon(root("{'Type':'StatsCondition','Costs':{'Mana':5},'Next':" + strike(1) + "}"))}});
    const std::string text = duel_text(fight(assets, {.weapon = "W", .against = "player", .within = "2s"}), {});
    EXPECT_THAT(text,
                testing::AllOf(HasSubstr("Not killed within 2 s, in 6 presses"), HasSubstr("StatsCondition, failed")));
}

TEST(Duel, FollowsAFruitlessPressToItsEnd) {
    const std::string cast = pause_for(0.9) + ",{'Type':'StatsCondition','Costs':{'Mana':5},'Next':" + strike(1) + "}";
    const DuelResult duel =
        fight(load({{"Items/W", weapon(root(cast))}}), {.weapon = "W", .against = "player", .within = "2s"});
    EXPECT_THAT(duel.fruitless_press, HasSubstr("it needs 5 of `Mana`, and has 0"));
}

TEST(Duel, SaysSoIfTheWeaponWouldHaveBroken) {
    const auto assumed_with = [](int durability) {
        const std::string wear = fmt::format(",'MaxDurability':{},'DurabilityLossOnHit':2", durability);
        return fight(load({{"Items/W", weapon(root(strike(10)), wear)}}), {"W", "player"}).recording.assumed;
    };
    EXPECT_THAT(assumed_with(20), IsEmpty());
    EXPECT_THAT(assumed_with(18),
                ElementsAre(testing::Field(&Assumption::text, HasSubstr("did not break after 9 hits"))));
}

TEST(Duel, RefusesTermsThatCannotBeMet) {
    const auto refusal = [](const DuelTerms& terms) -> std::string {
        try {
            return duel_scenario(arena(), terms);
        } catch (const Refusal& refused) {
            return refused.what();
        }
    };
    EXPECT_THAT(refusal({"Ash_Glave", "player"}), testing::AllOf(HasSubstr("--weapon"), HasSubstr("`Ash_Glaive`")));
    EXPECT_THAT(refusal({"Ash_Glaive", "player", {"Cinder_Tome"}}), HasSubstr("cannot be worn"));
    EXPECT_THAT(refusal({"Ash_Glaive", "player", {"Sentry_Plate", "Sentry_Plate"}}),
                HasSubstr("both go in the chest slot"));
    EXPECT_THAT(refusal({.weapon = "Ash_Glaive", .against = "player", .hold = "1s\nsave x"}), HasSubstr("--hold"));
}

}  // namespace
}  // namespace tickwell::test
