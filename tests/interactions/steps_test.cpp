#include "interactions/weapons.hpp"

namespace tickwell::test {
namespace {

std::string branches(const std::string& fields) {
    return "{" + fields + ",'Next':" + mark(1) + ",'Failed':" + mark(10) + "}";
}

TEST(Steps, ReplaceTakesTheVarOrElseItsDefault) {
    const std::string steps =
        "{'Type':'Replace','Var':'Given','DefaultValue':" + root(mark(50)) +
        "},{'Type':'Replace','Var':'Absent','DefaultValue':" + root(mark(2)) +
        "},{'Type':'Replace','Var':'Absent'},{'Type':'RunRootInteraction','RootInteraction':'R','Next':" + mark(8) +
        "}";
    Play play{{{"Items/W", weapon(root(steps), ",'InteractionVars':{'Given':" + root(mark(1)) + "}")},
               {"Roots/R", root(mark(4))}}};
    play(armed + "press a primary; expect a.SignatureCharges == 15");
}

TEST(Steps, ARootRunsItsListWhateverTypeItHas) {
    Play play{{{"Items/W", weapon(root(mark(3), ",'Type':'Simple','RunTime':5"))}}};
    play(armed + "press a primary; expect a.SignatureCharges == 3");
}

TEST(Steps, AChangeStatThatNamesTheTargetIsWarnedOf) {
    EXPECT_THAT(findings({{"Interactions/Burn", mark(-1, ",'Entity':'Target'")}}),
                ElementsAre(HasSubstr("changes its user all the same")));
}

TEST(Steps, WhyTellsWhichCostCouldNotBePaid) {
    Play play{{{"Items/W", weapon(root("{'Type':'StatsCondition','Costs':{'Stamina':25}}"))}}};
    EXPECT_THAT(play(armed + "press a primary; why a primary"),
                HasSubstr("failed: it needs 25 of `Stamina`, and has 10"));
}

TEST(Assumptions, ListWhatAnEffectWouldHaveDoneInTheGame) {
    World world{
        load({{"Effects/Stun", json("{'Duration':1,'ApplicationEffects':{'AbilityEffects':{'Disabled':['Primary']}}}")},
              {"Effects/Fading",
               json("{'Duration':1,'DamageCalculator':{'BaseDamage':{'Physical':8},'SequentialModifierStep':0.5}}")}}),
        {.edition = 2}};
    for (const char* effect : {"Stun", "Fading"}) world.effects(world.spawn_player()).apply(effect).value();
    EXPECT_THAT(assumptions(world), ElementsAre(testing::Field(&Assumption::subject, "AbilityEffects"),
                                                testing::Field(&Assumption::subject, "SequentialModifierStep")));
}

TEST(Steps, ConditionReadsTheModeAndTheMovementFlags) {
    Play play{
        {{"Items/W", weapon(root(branches("'Type':'Condition','Crouching':true,'RequiredGameMode':'Adventure'")))}}};
    play(armed + "press a primary; expect a.SignatureCharges == 10; wait 1s; flag a crouching on; press a primary");
    play("expect a.SignatureCharges == 11; wait 1s; mode a creative; press a primary; expect a.SignatureCharges == 21");
}

TEST(Steps, OneWhoStandsStillAndClicksTakesThoseBranches) {
    const std::string steps = "{'Type':'MovementCondition','Forward':" + mark(50) + ",'Failed':" + mark(1) +
                              "},{'Type':'FirstClick','Click':" + mark(2) + ",'Held':" + mark(50) +
                              "},{'Type':'ApplyForce','RunTime':0.5,'GroundNext':" + mark(4) + ",'Next':" + mark(50) +
                              "}";
    Play play{{{"Items/W", weapon(root(steps))}}};
    play(armed + "press a primary; expect a.SignatureCharges == 3; wait 0.5s; expect a.SignatureCharges == 7");
}

TEST(Steps, CooldownStepsStartTestAndShortenATimer) {
    Play play{{{"Interactions/Start", json("{'Type':'TriggerCooldown','Cooldown':{'Id':'T','Cooldown':10}}")},
               {"Interactions/Test", json(branches("'Type':'CooldownCondition','Id':'T'"))},
               {"Interactions/Hasten", json("{'Type':'IncrementCooldown','Id':'T','Time':-6}")},
               {"Interactions/Again", json("{'Type':'ResetCooldown','Cooldown':{'Id':'T'}}")}}};
    play(
        "edition 2; spawn a; use a Test; expect a.SignatureCharges == 1; use a Start; wait 3s; use a Again; use a "
        "Hasten");
    play(
        "wait 3.9s; use a Test; expect a.SignatureCharges == 11; wait 0.1s; use a Test; expect a.SignatureCharges == "
        "12");
}

TEST(Steps, EachUseMayStartTheRechargeAnew) {
    Play play{
        {{"Items/W", weapon(root(mark(1), ",'Cooldown':{'Cooldown':0.1,'Charges':[4,4],'InterruptRecharge':true}"))}}};
    play(armed + "press a primary; wait 3s; press a primary; wait 3.9s; press a primary; expect a.presses == 2");
    play("wait 0.1s; press a primary; expect a.presses == 3");
}

TEST(Steps, ARootThatSkipsItsCooldownIsPressedThirtyTimesASecond) {
    Play play{{{"Items/W", weapon(root(mark(0), ",'Cooldown':{'Cooldown':5,'SkipCooldownReset':true}"))}}};
    play(armed + "attack a b; wait 1s; expect a.presses == 31");
}

TEST(Steps, ASelectorTakesTheLastRuleThatMatchesAndMayFail) {
    const auto blow = [](int amount) {
        return root(fmt::format("{{'Type':'DamageEntity','DamageCalculator':{{'BaseDamage':{{'Fire':{}}}}}}}", amount));
    };
    const std::string selector = "'Type':'Selector','FailOn':'Entity','HitEntity':" + blow(1) +
                                 ",'HitEntityRules':[{'Matchers':[{'Type':'Vulnerable'}],'Next':" + blow(2) +
                                 "},{'Matchers':[{'Type':'Player'}],'Next':" + blow(3) + "}]";
    Play play{{{"Items/W", weapon(root(branches(selector)))}, {"Roles/N", json("{'Type':'Generic','MaxHealth':100}")}}};
    play(armed +
         "spawn n N; press a primary --on b; wait 1s; press a primary --on n; expect b.Health == 97; expect n.Health "
         "== 98");
    play("wait 1s; press a primary --on a; expect a.Health == 100; expect a.SignatureCharges == 12");
}

TEST(Steps, AngledDamageReplacesTheBlowFromBehind) {
    const std::string from_behind =
        ",'AngledDamage':[{'Angle':180,'AngleDistance':45,'DamageCalculator':{'BaseDamage':{'Physical':30}}}]";
    Play play{{{"Items/W", weapon(root(strike("'BaseDamage':{'Physical':10}", from_behind)))}}};
    play(armed +
         "press a primary --on b --bearing 135; expect a.dealt == 10; wait 1s; press a primary --on b --bearing -170; "
         "expect a.dealt == 40");
}

TEST(Steps, LaunchProjectileDealsItsDamageToTheFirstLivingTarget) {
    Play play{{{"Items/W", weapon(root("{'Type':'LaunchProjectile','ProjectileId':'Dart'}"))},
               {"Arrows/Dart", json("{'Damage':7}")}}};
    play(armed +
         "spawn foe --count 3; damage foe1 100; press a primary --on foe; expect foe2.Health == 93; expect foe3.Health "
         "== 100; expect a.hits == 1");
}

TEST(Steps, AGuardBreaksWhenItsBearerGetsStaminaBroken) {
    const std::string guard =
        branches("'Type':'Wielding','DamageModifiers':{'Physical':0.5},'BlockedInteractions':" + root(strike(3)));
    Play play{{{"Items/W", weapon(root(guard))}, {"Effects/Stamina_Broken", json("{'Duration':1}")}}};
    play(
        armed +
        "press a primary --hold 5s; damage a 20 --by b --cause Physical; expect a.Health == 90; expect b.Health == 97");
    play(
        "damage a 20 --cause Physical; expect a.Health == 70; effect add a Stamina_Broken; expect a.busy == false; "
        "expect a.SignatureCharges == 10");
}

TEST(Steps, ChangingTheItemCancelsWhatWasPressedWithIt) {
    const std::string steadfast = "{'Type':'Simple','RunTime':1,'CancelOnItemChange':false}," + mark(10);
    Play play{{{"Items/W", weapon(root("{'Type':'Parallel','Interactions':[" + root(pause_for(1) + "," + mark(1)) +
                                       "," + root(steadfast) + "]}"))}}};
    play(armed +
         "press a primary; equip a weapon W; expect a.busy == true; unequip a weapon; wait 2s; expect "
         "a.SignatureCharges == 10");
}

TEST(Steps, DeathEndsTheChainAndTheAttackButNotTheCooldown) {
    Play play{{{"Items/W", weapon(root(pause_for(1) + "," + strike(5), ",'Cooldown':{'Cooldown':5}"))}}};
    play(armed +
         "attack a b; wait 0.5s; damage a 100 --by b; expect a.killer == b; expect a.died_at == 0.5; respawn a; wait "
         "2s");
    EXPECT_THAT(play("press a primary; why a primary"), HasSubstr("has 2.5 s left"));
    play("wait 10s; expect a.presses == 1; expect b.Health == 100; expect b.died_at == -1; expect b.killer == nobody");
}

struct Runaway {
    const char* name;
    std::string file, warning;
};

TEST(ChainLimits, LoopsNestingAndForkBombsEndWithAWarning) {
    const std::string again = root("'L'");
    for (const auto& [name, file, warning] : std::vector<Runaway>{
             {"loop", mark(0, ",'Next':'L'"), "1000 steps"},
             {"nesting", "{'Type':'Serial','Interactions':['L'," + mark(0) + "]}", "128 deep"},
             {"bomb", "{'Type':'Parallel','Interactions':[" + root(mark(0)) + "," + again + "," + again + "]}",
              "forks"},
             {"slow bomb",
              "{'Type':'Simple','RunTime':0.05,'Next':{'Type':'Parallel','Interactions':[" + again + "," + again +
                  "]}}",
              "forks"},
             {"empty rounds", "{'Type':'Repeat','Repeat':-1,'ForkInteractions':" + root(mark(0)) + "}", "steps"}}) {
        Play play{{{"Items/W", weapon(again)}, {"Interactions/L", json(file)}}};
        play(armed + "press a primary; wait 2s; expect a.busy == false");
        EXPECT_THAT(play.take_warnings(), testing::Contains(testing::AllOf(HasSubstr(warning), HasSubstr("L.json"))))
            << name;
    }
}

TEST(ChainLimits, ALoopThatTakesTimeGoesOn) {
    Play play{{{"Items/W", weapon(root("'L'"))}, {"Interactions/L", mark(0, ",'RunTime':0.01,'Next':'L'")}}};
    play(armed + "press a primary; wait 1m; expect a.busy == true");
}

TEST(ChainLimits, TheSixtyFifthChainDoesNotStart) {
    Play play{{{"Roots/Slow", root(mark(1) + "," + pause_for(60))}}};
    play("edition 2; spawn a; every 1t use a Slow; wait 65t; expect a.SignatureCharges == 64");
    EXPECT_THAT(play.take_warnings(), ElementsAre(HasSubstr("at most 64 chains")));
}

}  // namespace
}  // namespace tickwell::test
