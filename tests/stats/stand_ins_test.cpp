#include "support/play.hpp"

namespace tickwell::test {
namespace {

std::string stat_that_needs(const std::string& skill) {
    return R"({"Max":100,"Regenerating":[{"Interval":1,"Amount":1,"RegenType":"Additive","Conditions":[{"Id":"HasSkill","Level":2,"Skill":")" +
           skill + R"("}]}]})";
}

Files two_skills() {
    return {{"Stats/Ore", stat_that_needs("Mining")}, {"Stats/Logs", stat_that_needs("Tree felling")}};
}

TEST(StandIns, TwoConditionsOfOneTypeCanHaveDifferentAnswers) {
    Play play{two_skills()};
    play("spawn a; spawn b; flag a HasSkill[Skill=Mining] on; flag b HasSkill on; flag b hasskill[skill=mining] off");
    play("wait 1t; expect a.Ore == 1; expect a.Logs == 0; expect b.Ore == 0; expect b.Logs == 1");
    play("save s; flag b HasSkill off; load s; wait 1s; expect a.Ore == 2; expect b.Ore == 0; expect b.Logs == 2");
    EXPECT_THAT(play.refusal("flag a HasSkill[Skill=Minin] on"), HasSubstr("did you mean `HasSkill[Skill=Mining]`"));
}

TEST(StandIns, WhyGivesALineThatWorks) {
    Play play{two_skills()};
    const std::string line = R"(flag a "HasSkill[Skill=Tree felling]" on)";
    EXPECT_THAT(play("spawn a; why a Logs"), HasSubstr("try: " + line + "\n"));
    play(line + "; wait 1t; expect a.Logs == 1; expect a.Ore == 0");
}

TEST(StandIns, SensorsCanBeNarrowedToo) {
    Play play{{{"Roles/Goat", R"({"Type":"Generic","MaxHealth":9,"SpawnLockTime":0,"Instructions":[
        {"Continue":true,"Sensor":{"Type":"Block","Blocks":["Hay","Grass"]},"Actions":[{"Type":"SetFlag","Name":"Fed"}]},
        {"Sensor":{"Type":"Block","Blocks":["Lava"]},"Actions":[{"Type":"State","State":"Flee"}]}]})"}}};
    play(
        "spawn g Goat; flag g Block[Blocks=Grass] on; save s; load s; wait 3t; expect g.flag.Fed == true; expect "
        "g.state == start");
    EXPECT_THAT(play("why g"), HasSubstr("try: flag g Block[Blocks=Lava] on"));
}

TEST(StandIns, OneIsAssumedOnlyWhileItDecidesAndNobodyHasSetIt) {
    World world{load({{"Stats/Ore", stat_that_needs("Mining")}})};
    const Entity full = world.spawn_player(), told = world.spawn_player();
    world.stats(full).maximize(world.assets().find_stat("Ore").value());
    world.actor(told).set_stand_in("HasSkill", false);
    run_ticks(world, 40);
    EXPECT_THAT(assumptions(world), IsEmpty());

    world.spawn_player();
    run_ticks(world, 40);
    world.reload(world.assets()).value();
    const std::vector<Assumption> assumed = assumptions(world);
    ASSERT_EQ(assumed.size(), 1U);
    EXPECT_EQ(assumed[0].subject, "HasSkill");
    EXPECT_EQ(assumed[0].remedy, Assumption::Remedy::StandIn);
    EXPECT_EQ(assumed[0].count, 2U);
    EXPECT_THAT(assumed[0].where.file, testing::EndsWith("Ore.json"));
}

}  // namespace
}  // namespace tickwell::test
