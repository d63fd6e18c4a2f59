#include "check/checking.hpp"

namespace tickwell::test {
namespace {

TEST(Walker, FindsKeysThatTheGameIgnores) {
    expect_twins({
        {"warning unknown-key at 'Maxstack'", {{"Items/A", "{'<Maxstack|MaxStack>':1}"}}, "must be spelt `MaxStack`"},
        {"warning unknown-key at 'Glow'",
         {{"Effects/A", "{'Duration':1<,'Glow':2|>}"}},
         "unless it is newer than 2026.02"},
        {"warning misplaced-key at 'Next'",
         {{"Interactions/A", "{'Type':'Serial','Interactions':['A']<,'Next':'A'|>}"}}},
        {"warning misplaced-key at 'Costs'",
         {{"Interactions/A", "{'Type':'<Simple|StatsCondition>','Costs':{'Health':1}}"}},
         "`StatsCondition`"},
        {"warning misplaced-key at 'ArmorSlot'",
         {{"Items/A", "{<'ArmorSlot':'Head'|'Armor':{'ArmorSlot':'Head'}>}"}},
         "inside `Armor`"},
        {"warning misplaced-key at 'MaxStack'",
         {{"Items/A", "{'Weapon':{<'MaxStack':1}|},'MaxStack':1>}"}},
         "further out, beside `Weapon`"},
        {"warning misplaced-key at 'Type'",
         {{"Items/A", "{'Interactions':{'Use':<{'Type':'Simple'}|{'Interactions':[{'Type':'Simple'}]}>}}"}},
         "This is a root"},
        {"warning unknown-key at 'Rund'",
         {{"Interactions/A", "{'Parent':'Of_The_Game','DamageCalculator':{'<Rund|SequentialModifierStep>':1}}"}}},
    });
}

TEST(Walker, FindsValuesThatTheGameRefuses) {
    expect_twins({
        {"error wrong-type at '1'",
         {{"Items/A", "{'MaxStack':<'1'|1>}"}},
         "the game refuses this file, and the server stops"},
        {"error wrong-type at 1.0", {{"Items/A", "{'MaxStack':<1.0|1>}"}}},
        {"error wrong-type at null", {{"Items/A", "{'MaxStack':<null|1>,'Icon':null}"}}},
        {"error wrong-type at 'Lots'", {{"Items/A", "{'Scale':'<Lots|Infinity>'}"}}},
        {"error bad-value at 0", {{"Items/A", "{'MaxStack':<0|1>}"}}, "above 0"},
        {"error bad-value at [", {{"Roots/A", "{'Interactions':[<|{'Type':'Simple'}>]}"}}, "at least 1"},
        {"error bad-value at 'green'", {{"Items/A", "{'Light':{'Color':'<green|#0f0>'}}"}}},
        {"error bad-enum at 'Solid'", {{"Items/A", "{'BlockType':{'DrawType':'<Solid|Cube>'}}"}}, "`Cube`"},
        {"error bad-enum at 'Attack'", {{"Items/A", "{'Interactions':{'<Attack|Primary>':'Of_The_Game'}}"}}},
        {"error missing-key at {", {{"Items/A", "{'Recipe':{<|'Input':[]>}}"}}, "`Input`"},
        {"error missing-key at {",
         {{"Roots/A", "{'Interactions':[{<|'Type':'Serial',>'Interactions':['X']}]}"}},
         "Serial"},
        {"error syntax at ,", {{"Items/A", "{'MaxStack':1<,|>}"}}},
        {"error syntax at //", {{"Items/A", "{<// one\n|'$Comment':'one',>'MaxStack':1}"}}},
        {"error misplaced-key at '$Comment'", {{"Items/A", "{'Interactions':{<'$Comment':'x'|>}}"}}},
    });
}

TEST(Walker, LooksForRequiredKeysInTheParent) {
    expect_twins(
        {{"error missing-key",
          {{"Items/Base", "{<|'Recipe':{'Input':[]}>}"}, {"Items/A", "{'Parent':'Base','Recipe':{'TimeSeconds':1}}"}}},
         {"error missing-key", {{"Items/A", "{<|'Parent':'Of_The_Game',>'Recipe':{'TimeSeconds':1}}"}}}});
}

TEST(Walker, LeavesAPluginsTypeAlone) {
    const Files files{{"Interactions/A", "{'Type':'Hex','Anything':[]}"}};
    Files with_code = files;
    with_code["manifest.json"] = "{'Main':'a.B'}";
    EXPECT_THAT(verdicts({pack_of(files)}), ElementsAre(HasSubstr("warning unknown-type at \"Hex\"")));
    EXPECT_THAT(verdicts({pack_of(with_code)}), IsEmpty());
    EXPECT_THAT(check_report({pack_of(with_code)}).value().unchecked, ElementsAre(HasSubstr("`Hex`")));

    Registry registry;
    registry.interactions["Hex"] = [](const Node& fields) {
        std::ignore = fields["Anything"];
        return [](Store&, Entity, Entity) { return true; };
    };
    EXPECT_THAT(verdicts({pack_of(files)}, {registry}), IsEmpty());
    expect_twins({{"warning unknown-type at 'ChangeStats'",
                   {{"Interactions/A", "{'Type':'<ChangeStats|ChangeState>','Changes':{'a':'b'}}"}}}});
}

TEST(Walker, WhatOnlyTheGameRefusesStillRuns) {
    const Pack pack = pack_of({{"Items/A", "{'MaxStack':'many','Weapon':{},}"}});
    EXPECT_EQ(verdicts({pack}).size(), 2U);
    EXPECT_TRUE(load_assets({pack}).value().find(AssetKind::Item, "A"));
}

const std::string old_resistance = "{'DamageResistance':{'Fire':[{'Amount':1,'CalculationType':'Additive'}]}}";

TEST(Versions, ADroppedWordIsReportedWithItsSuccessor) {
    const Pack pack = pack_of({{"Effects/A", old_resistance}});
    EXPECT_THAT(verdicts({pack}),
                ElementsAre(testing::AllOf(HasSubstr("error game-version"), HasSubstr("it is now `Flat`"))));
    EXPECT_THAT(verdicts({pack}, {.game = "2026.02.19-1a311a592"}), IsEmpty());
    EXPECT_THAT(
        verdicts(
            {pack_of(
                {{"Stats/A",
                  "{'Max':1,'Regenerating':[{'Amount':1,'RegenType':'Additive','Conditions':[{'Id':'IsPlayer'}]}]}"}})},
            {.game = "2026.02"}),
        ElementsAre(HasSubstr("is newer than this version")));
    EXPECT_EQ(check_report({pack}, {.game = "latest"}).error().code, "usage");
}

TEST(Versions, TheManifestPicksOneOrThePackFitsOne) {
    const auto version_for = [](const std::string& written, const std::string& effect = "{}") {
        const auto game =
            check_report({pack_of({{"manifest.json", "{'ServerVersion':'" + written + "'}"}, {"Effects/A", effect}})})
                .value()
                .games.at(0);
        return game.version + (game.is_best_fit ? "?" : "");
    };
    EXPECT_EQ(version_for("2026.03.26-89796e57b"), "2026.03");
    EXPECT_EQ(version_for(">=0.5.0 <0.6.0"), "0.5");
    EXPECT_EQ(version_for("^0.6.2"), "0.6");
    EXPECT_EQ(version_for("0.9.0"), "0.7");
    EXPECT_EQ(version_for(">= 0.5"), "0.7?");
    EXPECT_EQ(version_for("*", old_resistance), "2026.03?");
    EXPECT_EQ(version_for("${server_version}"), "0.7?");
}

TEST(Intent, FindsWhatCannotBeMeant) {
    const std::string bonus = "'StatModifiers':{'Health':[{'Amount':5,'CalculationType':'Additive'}]}";
    expect_twins({
        {"warning heals-dead",
         {{"Items/A",
           "{'Armor':{'Regenerating':{'Health':[{'Interval':1,'Amount':1,'RegenType':'Additive'<|,'Conditions':[{'Id':'"
           "Alive'}]>}]}}}"}}},
        {"warning suspect-percentage at 20",
         {{"Items/A", "{'Armor':{'DamageResistance':{'Physical':[{'Amount':<20|0.2>,'CalculationType':'Percent'}]}}}"}},
         "for 20%, write 0.2"},
        {"warning ignored-value at 'Min'",
         {{"Effects/A",
           "{'Duration':1,'RawStatModifiers':{'Health':[{'Amount':5,'CalculationType':'Additive','Target':'<Min|Max>'}]"
           "}}"}}},
        {"warning lost-inheritance",
         {{"Items/Base", "{'Armor':{" + bonus + "}}"},
          {"Items/A", "{'Parent':'Base','Armor':{<|'StatModifiers':{}>}}"}},
         "`StatModifiers`"},
        {"warning game-spelling",
         {{"Items/Base", "{'Armor':{'ArmorSlot':'Legs'}}"},
          {"Items/A", "{'Parent':'Base','Armor':{<|'ArmorSlot':'Legs'>}}"}},
         "Head"},
        {"warning unreachable at 'Failed'", {{"Interactions/A", "{'Type':'<Simple|Condition>','Failed':'X'}"}}},
        {"warning unreachable at 'Next'",
         {{"Interactions/A", "{'Type':'Repeat','Repeat':<-1|3>,'ForkInteractions':'X','Next':'Y'}"}}},
        {"warning unaffordable at 16",
         {{"Stats/Sap", "{'Max':10}"},
          {"Items/Ring", "{'Utility':{'StatModifiers':{'Sap':[{'Amount':5,'CalculationType':'Additive'}]}}}"},
          {"Interactions/A", "{'Type':'StatsCondition','Costs':{'Sap':<16|15>}}"}}},
        {"warning unread-var at 'Boom'",
         {{"Items/A", "{'Interactions':{'Primary':'R'},'InteractionVars':{'<Boom|Hit>':'R'}}"},
          {"Roots/R", "{'Interactions':[{'Type':'Replace','Var':'Hit'}]}"}}},
        {"warning unread-var",
         {{"Items/A", "{'Interactions':{'Primary':'<R|Of_The_Game>'},'InteractionVars':{'Hit':'R'}}"},
          {"Roots/R", "{'Interactions':[{'Type':'Simple'}]}"}}},
    });
}

}  // namespace
}  // namespace tickwell::test
