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

TEST(Survey, ShowsAWholeComboThoughAStepOfItIsMissing) {
    const std::string last = "{'Type':'Serial','Interactions':[" + strike(100) + ",'Of_The_Game']}";
    const std::string combo =
        "{'Type':'Chaining','ChainingAllowance':5,'Next':[" + strike(10) + "," + strike(10) + "," + last + "]}";
    const Survey::Move move = survey(load({{"Items/W", weapon(root(combo))}})).weapons.at(0);
    EXPECT_EQ(move.blows, "10 Physical, 10 Physical, 100 Physical");
    EXPECT_EQ(move.damage, 40);
    EXPECT_EQ(move.period, std::nullopt);
}

TEST(Survey, SettingADelayIsNoCost) {
    const std::string pay =
        "{'Type':'ChangeStat','StatModifiers':{'Stamina':-2}},{'Type':'ChangeStat','Behaviour':'Set',"
        "'StatModifiers':{'StaminaRegenDelay':-3}},";
    EXPECT_EQ(survey(load({{"Items/W", weapon(root(pay + strike(1)))}})).weapons.at(0).cost, "2 Stamina");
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

std::string role_that_changes_on(const std::string& sensor) {
    return json(
        "{'Type':'Generic','MaxHealth':9,'Instructions':[{'Continue':true,'Actions':[{'Type':'SetAlarm','Name':'Grow',"
        "'DurationRange':['P3D','P3DT25M']}]},{'Sensor':" +
        sensor + ",'Actions':[{'Type':'Role','Role':'Calf'}]}]}");
}

TEST(Survey, SaysInWordsWhenARoleChangesAlsoIfThatHoldsAtOnce) {
    const auto when = [](const std::string& sensor) {
        return survey(load({{"Roles/Calf", role_that_changes_on(sensor)}})).role_changes.at(0).conditions;
    };
    EXPECT_THAT(when("{'Type':'Any'}"), IsEmpty());
    EXPECT_THAT(when("{'Type':'Time','Period':[6,19]}"), ElementsAre(testing::StartsWith("between 06:00 and 19:00")));
    EXPECT_THAT(when("{'Type':'Time','Period':[22,3],'ScaleDayTimeRange':false}"),
                ElementsAre("between 22:00 and 04:00"));
    EXPECT_THAT(when("{'Type':'And','Sensors':[{'Type':'Alarm','Name':'Grow','State':'Passed'},"
                     "{'Type':'Not','Sensor':{'Type':'Flag','Name':'Fed'}}]}"),
                ElementsAre("the alarm Grow has passed, 3 days to 3 days 25 minutes of game time after it was set",
                            "not (the flag Fed is set)"));
    EXPECT_THAT(
        when("{'Type':'Or','Sensors':[{'Type':'Damage'},{'Type':'Player','Range':4,'Filters':[{'Type':'ItemInHand','"
             "Items':['Hay*']}]}]}"),
        ElementsAre("it is hit by an attacker or there is a player within 4 blocks, for whom a hand holds Hay*"));
    EXPECT_THAT(
        when("{'Type':'Self','Filters':[{'Type':'Stat','Stat':'Health','RelativeTo':'Health','ValueRange':[0,0.5]}]}"),
        ElementsAre("Health is 0 to 0.5 times max Health"));
}

TEST(Survey, NamesWhatItLeftOutAndWhatARoleLacks) {
    const Survey found = survey(
        load({{"Items/Cracked", "{"},
              {"Roles/Part", json("{'Type':'Component','Class':'Instruction','Content':{}}")},
              {"Roles/Wisp",
               json("{'Type':'Generic','MaxHealth':9,'Instructions':[{'Reference':'Zap'},{'Reference':'Flee'}]}")}}));
    ASSERT_EQ(found.broken.size(), 1U);
    EXPECT_THAT(found.broken[0].message, HasSubstr("the item `Cracked` was left out"));
    EXPECT_THAT(found.templates, ElementsAre("Part"));
    EXPECT_THAT(survey_text(found), HasSubstr("partial: no pack has Flee, Zap"));
}

}  // namespace
}  // namespace tickwell::test
