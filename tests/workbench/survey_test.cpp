#include "interactions/weapons.hpp"
#include "survey/survey_report.hpp"

namespace tickwell::test {
namespace {

using namespace workbench;

TEST(Survey, MeasuresTheDemosWeaponSpellArmourAndEnemy) {
    const Survey found = survey(load_assets({in_project("packs/arena")}).value());
    ASSERT_EQ(found.weapons.size(), 2U);
    const Survey::Move &glaive = found.weapons[0], &tome = found.weapons[1];
    EXPECT_EQ(glaive.blows, "14 Slashing, 14 Slashing, 30 Slashing");
    EXPECT_DOUBLE_EQ(glaive.period.value_or(0), 1.8 / 3);
    EXPECT_EQ(glaive.cost, "1 Stamina");
    EXPECT_EQ(tome.period, 4);
    EXPECT_THAT(tome.does, HasSubstr("the target's Health -12 in 4 pulses"));
    EXPECT_EQ(found.armor.at(0).resistances, "Physical 2, then 25%");
    EXPECT_EQ(std::pair(found.attacks.at(0).damage, found.attacks.at(0).period),
              std::pair(std::optional{18.0}, std::optional{2.5}));
    EXPECT_THAT(survey_text(found), testing::Not(HasSubstr("partial")));
}

TEST(Survey, FollowsAnEffectToItsEnd) {
    const Survey found = survey(
        load({{"Effects/Rot", json("{'Duration':86400,'DamageCalculatorCooldown':7,'StatModifiers':{'Health':-1}}")}}));
    EXPECT_EQ(found.influences.at(0).change, "-12342 in 12342 pulses");
}

TEST(Survey, APotionThatAnEffectRationsIsUsedOnceForEach) {
    const std::string drink =
        "{'Type':'EffectCondition','Match':'None','EntityEffectIds':['Full'],'Next':{'Type':'ChangeStat',"
        "'StatModifiers':{'Health':25},'Next':{'Type':'ApplyEffect','EffectId':'Full'}}}";
    const Survey found =
        survey(load({{"Items/Potion", weapon(root(drink))}, {"Effects/Full", json("{'Duration':30}")}}));
    EXPECT_EQ(found.uses.at(0).does, "+25 Health; Full");
    EXPECT_NEAR(found.uses.at(0).period.value_or(0), 30, 0.001);
}

TEST(Survey, NeverSaysThatWhatItDidNotRunDoesNothing) {
    const Survey found = survey(load({{"Items/Bandage", weapon("'Root_Of_The_Game'")},
                                      {"Items/Bread", json("{'Parent':'Food_Of_The_Game'}")},
                                      {"Items/Lever", json("{'BlockType':{'Interactions':{'Use':'Pull'}}}")},
                                      {"Items/Wand", weapon(root("{'Type':'OfAPlugin'}"))},
                                      {"Items/Pebble", "{}"}}));
    EXPECT_THAT(found.inert, ElementsAre("Pebble"));
    const auto named = [](const char* id) { return testing::Field(&Survey::Untried::id, id); };
    EXPECT_THAT(found.untried, ElementsAre(named("Bandage"), named("Bread"), named("Lever")));
    EXPECT_THAT(survey_text(found), HasSubstr("partial: OfAPlugin"));
}

}  // namespace
}  // namespace tickwell::test
