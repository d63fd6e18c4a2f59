#include "npc/roles.hpp"

namespace tickwell::test {
namespace {

/// The host's actions in each of the role's first ticks.
std::string trace(const std::string& instructions, int ticks, const std::string& rest = "") {
    World world{load({{"Roles/R", role(instructions, rest)}}), {.tick_rate = 10}};
    world.spawn_npc("R").value();
    world.tick();
    std::string letters;
    for (int tick = 0; tick < ticks; ++tick) {
        world.tick();
        for (const ActionReached& action : world.events<ActionReached>()) letters += action.type;
        letters += ".";
    }
    return letters;
}

std::string say(const std::string& letter, const std::string& rest = "") {
    return "{'Actions':[{'Type':'" + letter + "'}]" + rest + "},";
}

TEST(Instructions, TheFirstMatchEndsItsList) {
    const std::string never = ",'Sensor':{'Type':'Switch','Switch':false}";
    EXPECT_EQ(trace(say("a", never) + say("b", ",'Continue':true") + say("c") + say("d"), 1), "bc.");
    EXPECT_EQ(trace("{'Instructions':[" + say("a", never) + "]}," + say("b"), 1), ".");
    EXPECT_EQ(trace("{'TreeMode':true,'Instructions':[" + say("a", never) + "]}," + say("b"), 1), "b.");
    EXPECT_EQ(trace("{'TreeMode':true,'Instructions':[" + say("a") + "]}," + say("b"), 1), "a.");
    EXPECT_EQ(
        trace("{'TreeMode':true,'Instructions':[" + say("a", ",'InvertTreeModeResult':true") + "]}," + say("b"), 1),
        "ab.");
    EXPECT_EQ(trace("{'Sensor':{'Type':'Any'},'BodyMotion':{}}," + say("b"), 1), ".");
}

TEST(Instructions, WhatIsDisabledOrLeftEmptyVanishes) {
    EXPECT_EQ(trace(say("a", ",'Enabled':false") + say("b", ",'Sensor':{'Type':'Any','Enabled':false}") +
                        "{'Instructions':[{'Actions':[{'Type':'c','Enabled':false}]}]}," + say("d"),
                    1),
              "d.");
}

TEST(Instructions, ListsArePlainAtomicOrBlocking) {
    const std::string actions =
        "'Actions':[{'Type':'a'},{'Type':'Timeout','Delay':[0.2,0.2],'Action':{'Type':'b'}},{'Type':'c'}]}";
    EXPECT_EQ(trace("{" + actions, 6), "ac.ac.abc.ac.ac.abc.");
    EXPECT_EQ(trace("{'ActionsAtomic':true," + actions, 6), "..abc...abc.");
    EXPECT_EQ(trace("{'ActionsBlocking':true," + actions, 6), "a...b.c.a.");
    EXPECT_EQ(trace("{'Actions':[{'Type':'Sequence','Blocking':true,'Actions':[{'Type':'Timeout','DelayAfter':true,'"
                    "Delay':[0.2,0.2],'Action':{'Type':'a'}},{'Type':'b'}]}]}",
                    5),
              "a...b.a.");
}

TEST(Instructions, AStateChangeIsAtOnceAndClearsOnceMarksInTheNextTick) {
    const auto roles = [](const std::string& clear) {
        return "{'Continue':true,'Actions':[{'Type':'o','Once':true}]},{'Continue':true,'Sensor':{'Type':'State','"
               "State':'A'},'Actions':[{'Type':'State','State':'B.Sub'" +
               clear + "}]}," + when("{'Type':'State','State':'B'}", "b") +
               "{'Sensor':{'Type':'State','State':'B'},'Instructions':[" +
               when("{'Type':'State','State':'.Sub'}", "s") + "]}";
    };
    EXPECT_EQ(trace(roles(""), 3), "obs.obs.bs.");
    EXPECT_EQ(trace(roles(",'ClearState':false"), 3), "obs.bs.bs.");
}

TEST(Instructions, TransitionsBlockTheMainTree) {
    EXPECT_EQ(trace("{'Actions':[{'Type':'m'},{'Type':'State','State':'B'}]}", 5,
                    ",'StateTransitions':[{'States':[{'From':['B'],'To':[]}],'Actions':[{'Type':'z'}]},{'States':[{'"
                    "From':['A'],'To':['B']}],'Actions':[{'Type':'x'},{'Type':'y'}]}]"),
              "m.x.y.m.m.");
}

TEST(Instructions, WhatCannotRunNeitherSticksNorLetsItsAtomicListRun) {
    const std::string needy = "{'Type':'ApplyEntityEffect','EntityEffect':'Stamina_Broken'}";
    EXPECT_EQ(trace("{'Actions':[{'Type':'Random','Actions':[{'Weight':99,'Action':" + needy +
                        "},{'Action':{'Type':'a'}}]}]}",
                    3),
              "a.a.a.");
    EXPECT_EQ(trace("{'ActionsAtomic':true,'Actions':[{'Type':'a'},{'Type':'Sequence','Atomic':true,'Actions':[" +
                        needy + "]}]}",
                    2),
              "..");
}

TEST(Instructions, AnInteractionsTransitionRunsOnceAndDeathEndsInteractions) {
    Play play{{{"Roles/Pet",
                role("",
                     ",'InteractionInstruction':{'Actions':[{'Type':'State','State':'B'}]},'StateTransitions':[{'"
                     "States':[{}],'Actions':"
                     "[{'Type':'Sequence','Blocking':true,'Actions':[{'Type':'Reward'},{'Type':'Nothing'}]}]}]")},
               {"Roles/Pot", role("", ",'InteractionInstruction':{'Actions':[{'Type':'Reward'},{'Type':'Die'}]}")}}};
    play(
        "spawn p --count 2; spawn pet Pet; spawn pot Pot; wait 1t; interact pet p1; interact pot p1; interact pot p2; "
        "wait 9t; expect pet.actions.Reward == 1; expect pot.actions.Reward == 1");
}

TEST(Instructions, AFailedBranchLeavesNoTargetBehind) {
    Play play{{{"Roles/R", role("{'Sensor':{'Type':'Or','Sensors':[{'Type':'And','Sensors':[{'Type':'Player','Range':5}"
                                ",{'Type':'Off'}]},{'Type':'Any'}]},"
                                "'Actions':[{'Type':'ApplyEntityEffect','EntityEffect':'Seen'}]}")},
               {"Effects/Seen", R"({"Infinite":true})"}}};
    play(
        "spawn near; spawn far; spawn r R; move far 9 0 0; target r far; wait 2t; expect near.has.Seen == false; "
        "expect far.has.Seen == true");
}

TEST(Instructions, AResetClearsOnlyTheNamedNodes) {
    EXPECT_EQ(trace("{'Name':'N','Continue':true,'Actions':[{'Type':'a','Once':true}]},{'Actions':[{'Type':'b','Once':"
                    "true},{'Type':'ResetInstructions','Instructions':['N']}]}",
                    3),
              "ab.a.a.");
}

TEST(Instructions, RandomNodesKeepTheirPickAndFollowTheWeights) {
    const std::string children =
        "'Instructions':[" + say("a", ",'Weight':3") + say("b") + say("c", ",'Weight':0") + "]}";
    EXPECT_THAT(trace("{'Type':'Random'," + children, 4), testing::AnyOf("a.a.a.a.", "b.b.b.b."));
    for (const std::string& picks :
         {trace("{'Type':'Random','ExecuteFor':[0.1,0.1]," + children, 1000),
          trace(
              "{'Actions':[{'Type':'Random','Actions':[{'Weight':3,'Action':{'Type':'a'}},{'Action':{'Type':'b'}}]}]}",
              1000)}) {
        EXPECT_NEAR(static_cast<double>(std::ranges::count(picks, 'a')), 750, 50);
        EXPECT_EQ(std::ranges::count(picks, 'a') + std::ranges::count(picks, 'b'), 1000);
    }
    EXPECT_THAT(trace(when("{'Type':'Random','TrueDurationRange':[0.2,0.2],'FalseDurationRange':[0.1,0.1]}", "t"), 6),
                testing::AnyOf("t.t..t.t..", ".t.t..t.t."));
}

TEST(Instructions, ANewNpcWaitsOutItsSpawnLockAndADeadOneRunsNothing) {
    Play play{{{"Roles/R", R"({"Type":"Generic","MaxHealth":1,"Instructions":[{"Actions":[{"Type":"Hit"}]}]})"}}};
    play(
        "spawn r R; wait 44t; expect r.actions.Hit == 0; wait 1t; expect r.actions.Hit == 1; role r R; wait 2t; expect "
        "r.actions.Hit == 2; damage r 1; wait 5t; expect r.actions.Hit == 2");
}

}  // namespace
}  // namespace tickwell::test
