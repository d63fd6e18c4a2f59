#include "commands/completion.hpp"
#include "commands/subjects.hpp"
#include "npc/roles.hpp"

namespace tickwell::test {
namespace {

TEST(Scenarios, TextAsPeopleSaveItMeansTheSame) {
    for (const char* text : {"spawn a\nprint a.Health", "\uFEFFspawn a\r\nprint a.Health\r\n",
                             "# é\r\t/SPAWN\u00A0a # b\r\rPrint \"a.Health\"  "})
        EXPECT_EQ(Play{}(text), "a.Health = 100\n");
}

TEST(Scenarios, MistakesHaveTheirPlaceAndTheirFix) {
    Play play;
    play("spawn hero; spawn pig --count 12; spawn gone; despawn gone");
    for (const auto& [command, message] :
         Files{{"print tick; spwan x", "test:2:2: error: there is no command `spwan`: did you mean `spawn`?"},
               {"print hero.Stamnia", "1:12: error: no pack has the stat `Stamnia`: did you mean `Stamina`?"},
               {"damage hreo 1", "did you mean `hero`?"},
               {"damage hero", "AMOUNT is missing"},
               {"damage hero 1,5", "write a point"},
               {"damage hero nan", "not a finite number"},
               {"damage hero -1", "0 or more"},
               {"damage hero 1 2", "`2` is not expected"},
               {"damage hero 1 --by", "--by needs a value"},
               {"damage gone 1", "was despawned"},
               {"damage hero 1 --by pig", "is a group"},
               {"spawn hero", "in use"},
               {"spawn pig1 --count 2", "in use"},
               {"spawn a.b", "dot"},
               {"spawn x --count 10000000", "at most 10000000"},
               {"wait 5", "not a duration"},
               {"wait 99999999h", "at most"},
               {"every 0t stop", "above 0"},
               {"every 1s wait 1s", "cannot repeat"},
               {"rate 20", "comes before"},
               {"flag hero sprintng on", "did you mean `sprinting`?"},
               {"equip hero weapon Bread", "--plain"},
               {"expect hero.Health>=1", "a space on each side"},
               {"expect hero.alive < true", "no order"},
               {"expect hero.alive == yes", "true, false"},
               {"print hero.Health.mx", "did you mean `max`?"},
               {"print hero.role", "not an NPC"},
               {"print hero", "not a subject"},
               {"print \"open", "never closed"},
               {"print \xE9", "save it as UTF-8"},
               {"why hero", "name a stat"},
               {"print \x1b[2J", "`\\u001b[2J`"}})
        EXPECT_THAT(play.refusal(command), HasSubstr(message)) << command;
    EXPECT_THAT(Play{}.refusal("config Defualt; spawn a"),
                HasSubstr("1:8: error: no pack has the gameplay config `Defualt`"));
    EXPECT_THAT(Play{}.refusal("pack My Mod"), HasSubstr("double quotes"));
}

TEST(Scenarios, AStateEqualsItsMainStateAndNamesThatNoRoleUsesAreWarnedOf) {
    Play play{{{"Roles/R", role(on("Go", "{'Type':'SetFlag','Name':'Scared'},{'Type':'State','State':'Fleeing'}"))}}};
    EXPECT_THAT(
        play("spawn r R; wait 2t; expect r.state == A; expect r.state == A.Default; expect r.state != Fleeing; "
             "expect r.flag.Scared == false; why r"),
        testing::AllOf(HasSubstr("the change of state to Fleeing"), HasSubstr("the stand-in `Go`, which is off")));
    EXPECT_THAT(play.take_warnings(), IsEmpty());
    play("expect r.flag.Scard == false; expect r.state != Fleing");
    EXPECT_THAT(play.take_warnings(),
                ElementsAre(HasSubstr("did you mean `Scared`?"), HasSubstr("did you mean `Fleeing`?")));
}

TEST(Scenarios, DurationsRoundUpToWholeTicks) {
    Play play;
    play(
        "seed 5; wait 0.1s; expect tick == 3; wait 1ms; expect tick == 4; wait 1m; expect tick == 1804; time dilation "
        "2; wait 1s; expect tick == 1834; expect elapsed == 62.1333 within 0.001");
}

TEST(Scenarios, EveryRunsAtAWaitsEndAndKeepsItsCountBetweenWaits) {
    Play play;
    EXPECT_EQ(play("every 2t print tick; every 3t print elapsed; wait 1t; wait 1t; wait 2t; stop; wait 9t"),
              "tick = 2\nelapsed = 0.1\ntick = 4\n");
    play(
        "spawn p --count 3; despawn p2; every 1t damage p 10; wait until p3.Health <= 70 within 1s; expect tick == 16; "
        "expect p1.Health.percent == 0.7");
}

TEST(Scenarios, ARemoteSessionNamesNoFileAndDoesNotWait) {
    Play play;
    play("spawn a");
    play.session.remote = true;
    for (const char* command : {"save x", "load x", "every 1t save x", "wait 1h"})
        EXPECT_THAT(play.refusal(command), HasSubstr("running server"));
    EXPECT_THAT(play.refusal("pack /"), HasSubstr("comes before"));
}

TEST(Scenarios, CompleteCommandsNamesAndIds) {
    Play play;
    play("spawn hero");
    const auto complete = [&](const char* line, const char* start) {
        return workbench::completions(play.session, line, start);
    };
    EXPECT_THAT(complete("", "sp"), ElementsAre("spawn"));
    EXPECT_THAT(complete("every 1s damage ", "H"), ElementsAre("hero"));
    EXPECT_THAT(complete("stat add hero ", "stam"), ElementsAre("Stamina", "StaminaRegenDelay"));
    EXPECT_THAT(complete("stat ", "m"), ElementsAre("maximize", "minimize"));
    EXPECT_THAT(complete("flag hero ", "g"), ElementsAre("gliding", "guarding"));
    EXPECT_THAT(complete("print tick ", "hero.Mana.m"),
                ElementsAre("hero.Mana.max", "hero.Mana.max_triggers", "hero.Mana.min", "hero.Mana.min_triggers"));
    EXPECT_THAT(complete("print ", "hero.has.Stamina_Broken_"), ElementsAre("hero.has.Stamina_Broken_Immune"));
}

TEST(Scenarios, TheManualHasEverySubject) {
    const std::string page = read_file(in_project("docs/reference/scenarios.md"));
    for (const workbench::SubjectKind& kind : workbench::subject_kinds())
        EXPECT_THAT(page, HasSubstr("| `" + std::string{kind.pattern} + "` | " + std::string{kind.help} + " |"));
}

TEST(Scenarios, TimesAndDatesCompareAsWhatTheyAre) {
    Play play;
    play(
        "time 9:00; expect time.clock == 9:00; expect time.clock < 10:00; expect time.clock > 8:59:59; expect "
        "time.date == 1-1-1");
    EXPECT_THAT(play.refusal("expect time.clock > noon"), HasSubstr("not a time of day"));
}

TEST(Scenarios, KeepToTheirStatsAndSecondsThroughALoad) {
    Play old{{{"Stats/Zeal", R"({"Max":100})"}}};
    old("rate 60; spawn hero; save old");
    Play play{{{"Stats/Anger", R"({"Max":7})"}, {"Stats/Zeal", R"({"Max":100})"}}, &old.memory};
    play(
        "spawn hero; every 1s stat add hero Zeal 1; every 1t expect hero.Zeal.max == 100; wait 0.5s; load old; "
        "wait 29t; expect hero.Zeal == 0; wait 1t; expect hero.Zeal == 1; wait 9s; expect hero.Zeal == 10; expect "
        "hero.Anger == 0");
}

TEST(Scenarios, ATallyLastsAsLongAsItsName) {
    Play play;
    const std::string round =
        "spawn x; stat minimize x Stamina; wait 1t; despawn x; expect x.Stamina.min_triggers == 1";
    for (int count = 0; count < 5; ++count) play(round);
    EXPECT_EQ(play.session.cast().tallies.size(), 1U);
}

}  // namespace
}  // namespace tickwell::test
