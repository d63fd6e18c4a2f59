#include "npc/roles.hpp"

namespace tickwell::test {
namespace {

std::string rising(const std::string& fields, const std::string& rule) {
    return "{" + fields + R"(,"Regenerating":[{"RegenType":"Additive",)" + rule + "}]}";
}
std::string ring(int bonus) {
    return R"({"Weapon":{"StatModifiers":{"Zeal":[{"CalculationType":"Additive","Amount":)" + std::to_string(bonus) +
           "}]}}}";
}

TEST(Reload, KeepsValuesAndIndicesAndClampsOnce) {
    Play play{{{"Stats/Zeal", R"({"InitialValue":50,"Max":100})"}, {"Items/Ring", ring(10)}}};
    play("spawn a; spawn idle; equip a weapon Ring; stat maximize a Zeal");
    const StatId zeal = play.session.world().assets().find_stat("Zeal").value();
    play.pack.write("Stats/Zeal", R"({"InitialValue":1,"Max":40})");
    play.pack.write("Stats/Awe", R"({"InitialValue":3,"Max":9})");
    play.pack.write("Items/Ring", ring(80));
    play("reload; expect a.Zeal == 110; expect a.Zeal.max == 120; expect idle.Zeal == 40; expect a.Awe == 3");
    EXPECT_EQ(play.session.world().assets().find_stat("Zeal").value(), zeal);
    EXPECT_EQ(play.session.world().assets().find_stat("Awe").value(), StatId{13});
}

TEST(Reload, RestartsACountdownOnlyIfItsIntervalChanged) {
    Play play{{{"Stats/Same", rising(R"("Max":99)", R"("Interval":1,"Amount":1)")},
               {"Stats/Other", rising(R"("Max":99)", R"("Interval":1,"Amount":1)")}}};
    play("spawn a; wait 10t");
    play.pack.write("Stats/Same", rising(R"("Max":99)", R"("Interval":1,"Amount":10)"));
    play.pack.write("Stats/Other", rising(R"("Max":99)", R"("Interval":2,"Amount":10)"));
    play(
        "reload; wait 1t; expect a.Same == 1; expect a.Other == 11; wait 19t; expect a.Same == 1; wait 1t; expect "
        "a.Same == 11");
}

TEST(Reload, APackThatNoLongerLoadsLeavesTheWorldAsItWas) {
    Play play{{{"Stats/Zeal", R"({"Max":100})"}}};
    const std::string before = play("spawn a; stat set a Zeal 5; print world.hash");
    play.pack.write("Stats/Zeal", "{\n\"Max\":");
    EXPECT_THAT(play.refusal("reload"), HasSubstr("Zeal.json:2:7: error: not valid JSON"));
    EXPECT_EQ(play("print world.hash"), before);
}

TEST(Reload, RebuildsOnlyChangedRolesAndDoesNotHeal) {
    const std::string text = role(on("Any", "{'Type':'Hello'}"));
    Play play{{{"Roles/Same", text}, {"Roles/Edited", text}}};
    play("spawn same Same; spawn edited Edited; wait 5t; damage edited 4");
    play.pack.write("Roles/Same", "// only a comment\n" + text);
    play.pack.write("Roles/Edited", role(on("Any", "{'Type':'Hello'}"), ",'MaxHealth':50,'Appearance':'New'"));
    play(
        "reload; wait 5t; expect same.actions.Hello == 1; expect edited.actions.Hello == 2; expect edited.Health == 6; "
        "expect edited.Health.max == 50; expect edited.appearance == New");
}

TEST(Reload, AnEditedRoleKeepsItsStateAndFlagsByName) {
    const std::string tame = on("Fed", "{'Type':'State','State':'Tamed'},{'Type':'SetFlag','Name':'Loyal'}");
    Play play{{{"Roles/R", role(tame)}}};
    play("spawn r R; flag r Fed on; wait 2t; flag r Fed off");
    play.pack.write("Roles/R", role(when("{'Type':'State','State':'New'}") + tame));
    play("reload; expect r.state == Tamed.Default; expect r.flag.Loyal == true");
    play.pack.write("Roles/R", role(""));
    play("reload; expect r.state == A.Default");
}

TEST(Reload, WhatIsGoneIsKeptThroughSavesAndComesBack) {
    const Files files{{"Stats/Zeal", rising(R"("Max":100)", R"("Interval":5,"Amount":1)")},
                      {"Items/Ring", ring(10)},
                      {"Effects/Glow", R"({"Duration":2})"},
                      {"Roles/Cow", role(on("Any", "{'Type':'SetFlag','Name':'Fed'},{'Type':'Moo'}"))}};
    Play play{files};
    const std::string file = '"' + (play.pack / "w.save") + '"';
    play(
        "spawn a; spawn cow Cow; equip a weapon Ring; effect add a Glow; modifier put a Zeal mine add 5; stat set a "
        "Zeal 111; wait 1s");
    remove_all(play.pack.path / "Server");
    play("reload; wait 10s; expect cow.role == Cow; save " + file + "; load " + file);
    EXPECT_EQ(play.take_warnings().size(), 8U);
    EXPECT_THAT(play.refusal("print a.Zeal"), HasSubstr("no pack has the stat"));
    for (const auto& [name, text] : files) play.pack.write(name, text);
    play(
        "reload; expect a.Zeal == 112; expect a.Zeal.max == 115; expect cow.flag.Fed == true; wait 29t; expect "
        "a.has.Glow == true; wait 1t; expect a.has.Glow == false");
    play("expect cow.actions.Moo == 1; wait 3s; expect a.Zeal == 112; wait 1t; expect a.Zeal == 113");
}

TEST(Reload, AChangedDayKeepsTheTimeAndEventsOutliveTheirAssets) {
    const Files sound{{"Stats/Zeal", R"({"Max":1,"MaxValueEffects":{"SoundEventId":"Ding"}})"}};
    World world{load(sound)};
    world.stats(world.spawn_player()).maximize(StatId{12});
    world.tick(1s);
    world.reload(load({{"Configs/Default", R"({"World":{"DaytimeDurationSeconds":864}})"}})).value();
    EXPECT_EQ(world.events<StatTriggered>()[0].sound, "Ding");
    world.tick(1s);
    EXPECT_EQ(to_string(world.clock().time()), "0001-01-01T05:31:30Z");
}

TEST(Reload, ASaveWhoseConfigIsGoneOpensWithAWarning) {
    const World old{load({{"Configs/Quick", R"({"World":{"DaytimeDurationSeconds":10}})"}}), {.config = "Quick"}};
    World world{load({})};
    const std::vector<Diagnostic> warnings = world.restore(old.snapshot()).value();
    EXPECT_THAT(warnings.at(0).message, HasSubstr("config `Quick` is gone"));
    EXPECT_EQ(world.clock().settings().day_seconds, 1728);
}

}  // namespace
}  // namespace tickwell::test
