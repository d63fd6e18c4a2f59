#include <fmt/format.h>

#include "npc/roles.hpp"

namespace tickwell::test {
namespace {

/// The value of an expression, or its error.
std::string computed(const std::string& expression) {
    World world{load({{"Roles/R", role("",
                                       ",'Parameters':{'Two':{'Value':2},'Four':{'Value':{'Compute':'Two*Two'}},'Loop':"
                                       "{'Value':{'Compute':'Loop'}}},'X':{'Compute':'" +
                                           expression + "'}")}})};
    const Node value = world.npc(world.spawn_npc("R").value()).fields()["X"];
    try {
        return fmt::to_string(value.number());
    } catch (const UsageError& error) {
        return error.what();
    }
}

TEST(Expressions, FollowTheirPrecedence) {
    for (const auto& [expression, value] : Files{{"-2**2", "4"},
                                                 {"2**3**2", "512"},
                                                 {"-7%3", "-1"},
                                                 {"1+2*3-4/8", "6.5"},
                                                 {"(1+2)*Four", "12"},
                                                 {"1|6^3&5", "7"},
                                                 {"~5", "-6"},
                                                 {"max(+1,min(Two,3))", "2"},
                                                 {"10-3-2", "5"}})
        EXPECT_EQ(computed(expression), value) << expression;
    for (const char* truth :
         {"1<2==true", "false&&false||true", "!(1>=2)&&2<=2&&3>2&&1!=2", "isEmpty(``)&&!isEmpty(`a`)",
          "isEmptyStringArray([])&&!isEmptyNumberArray(makeRange(PI))"})
        EXPECT_THAT(computed(truth), HasSubstr("not true")) << truth;
}

TEST(Expressions, SayWhatIsWrong) {
    for (const auto& [expression, message] : Files{{"`a`+`b`", "`+` cannot take text"},
                                                   {"`a`==`a`", "cannot take"},
                                                   {"1&&true", "cannot take"},
                                                   {"Tow", "did you mean `Two`?"},
                                                   {"1/0", "divides by 0"},
                                                   {"(1", "`)` is needed"},
                                                   {"1 2", "an operator is needed"},
                                                   {"mni(1,2)", "did you mean `min`?"},
                                                   {"Loop", "depends on itself"},
                                                   {"[1,`a`]", "items must all"},
                                                   {std::string(5000, '(') + "1", "nests more than"},
                                                   {std::string(5000, '-') + "1", "nests more than"}})
        EXPECT_THAT(computed(expression), HasSubstr(message)) << expression.substr(0, 20);
}

TEST(Expressions, RandomOnesAreDrawnForEachNpc) {
    World world{load({{"Roles/R", R"j({"Type":"Generic","MaxHealth":{"Compute":"randomInRange(10,20)"}})j"}})};
    std::set<float> drawn;
    for (int count = 0; count < 50; ++count) drawn.insert(world.stats(world.spawn_npc("R").value()).get(stat::health));
    EXPECT_GT(drawn.size(), 45U);
    EXPECT_GE(*drawn.begin(), 10);
    EXPECT_LE(*drawn.rbegin(), 20);
}

TEST(RoleFiles, BadInputHasItsLineAndLeavesOtherRolesUsable) {
    Files bomb{{"Roles/Bad", role("\n{'Reference':'C0'}")},
               {"Roles/C30", R"({"Type":"Component","Content":{"Actions":[{"Type":"Nothing"}]}})"}};
    for (int level = 0; level < 30; ++level)
        bomb[fmt::format("Roles/C{}", level)] = fmt::format(
            "\n"
            R"({{"Type":"Component","Content":{{"Instructions":[{{"Reference":"C{0}"}},{{"Reference":"C{0}"}}]}}}})",
            level + 1);
    Files chain{{"Roles/Bad", role("{'Reference':'C0'}")}};
    for (int link = 0; link < 70; ++link)
        chain[fmt::format("Roles/C{}", link)] =
            fmt::format(R"({{"Type":"Component","Content":{{"Reference":"C{}"}}}})", link + 1);
    const std::vector<std::pair<Files, std::string>> cases{
        {chain, "at most 64 long"},
        {{{"Roles/Bad", role("{'Reference':'Good'}")}}, "is not a Component"},
        {{{"Roles/Bad", role("{'Reference':'C'}")},
          {"Roles/C", R"({"Type":"Component","Class":"Sensor","Content":{"Type":"Any"}})"}},
         "of Class Sensor, which cannot stand in"},
        {{{"Roles/Bad", role(when("{'Type':'Age','AgeRange':['P1Y']}"))}}, "must be two durations"},
        {{{"Roles/Bad", role("{'Continue':{'Compute':1}}")}}, "must be an expression in quotes"},
        {{{"Roles/Bad", role("{'Reference':'C'}")},
          {"Roles/C", "{\"Type\":\"Component\",\n\"Content\":{\"Reference\":\"C\"}}"}},
         "C.json:2:24: References form a cycle: C -> C"},
        {bomb, "at most 50000 nodes"},
        {{{"Roles/Bad", role("\n" + when("{'Type':'Age','AgeRange':['7 days','P1Y']}"))}},
         "Bad.json:2:53: `7 days` is not an ISO 8601 duration"},
        {{{"Roles/Bad", role("\n{'Continue':'yes'}")}}, "Bad.json:2:13: `Continue` must be true or false"},
        {{{"Roles/Bad", role("{'Enabled':{'Compute':'random()<1'}}")}}, "cannot be random"},
        {{{"Roles/Bad", role(when("{'Type':'Time','Period':[1]}"))}}, "must have two numbers"},
        {{{"Roles/Bad", R"({"Type":"Generic","MaxHealth":0})"}}, "must be above 0"},
        {{{"Roles/Bad", role("{'Actions':[{'Type':'ParentState','State':'X'}]}")}}, "_ImportStates"},
    };
    for (auto [files, message] : cases) {
        files["Roles/Good"] = role("");
        World world{load(files)};
        EXPECT_THAT(world.spawn_npc("Bad").error().message, HasSubstr(message));
        EXPECT_TRUE(world.spawn_npc("Good"));
    }
}

TEST(RoleFiles, ModifySetsParametersAndOnlyUsedValuesAreValidated) {
    Play play{
        {{"Roles/T",
          R"({"Type":"Abstract","Parameters":{"Hp":{"Value":0},"Unused":{"Value":{"Compute":"1/0"}}},"MaxHealth":{"Compute":"Hp"}})"},
         {"Roles/Mid",
          R"({"Type":"Variant","Reference":"T","Parameters":{"Size":{"Value":1}},"Modify":{"Hp":{"Compute":"Size*7"},"_Odd":1}})"},
         {"Roles/Big", R"({"Type":"Variant","Reference":"Mid","Modify":{"Size":3}})"}}};
    play("spawn a Mid; spawn b Big; expect a.Health == 7; expect b.Health == 21; expect b.state == start.Default");
    EXPECT_THAT(play.refusal("spawn c T"), HasSubstr("Abstract"));
}

TEST(RoleFiles, WhatIsMissingIsSkippedOrStoodInFor) {
    Play play{
        {{"Roles/Ghost",
          R"({"Type":"Variant","Reference":"Template_Of_The_Game","Modify":{"MaxHealth":74,"Appearance":"Wisp"}})"},
         {"Roles/R",
          role(
              "{'Reference':'Gone_Instruction'}," + when("{'Reference':'Gone_Sensor'}") +
              "{'ActionsBlocking':true,'Actions':[{'Reference':'Gone_Action'},{'Type':'Role','Role':'Gone_Role'}]}")}}};
    play(
        "spawn g Ghost; expect g.Health == 74; expect g.appearance == Wisp; spawn r R; wait 5t; expect r.actions.Hit "
        "== 0; flag r Gone_Sensor on; wait 5t; expect r.actions.Hit == 5; expect r.role == R");
    EXPECT_THAT(play.take_warnings(), ElementsAre(HasSubstr("refused: no pack has the role `Gone_Role`")));
    EXPECT_THAT(play("why g"), HasSubstr("no pack has `Template_Of_The_Game`"));
    EXPECT_THAT(play("why r"), testing::AllOf(HasSubstr("nothing in the packs leads out"),
                                              HasSubstr("the missing file `Gone_Instruction`")));
}

}  // namespace
}  // namespace tickwell::test
