#include "npc/definitions.hpp"
#include "npc/grid.hpp"
#include "npc/roles.hpp"

namespace tickwell::test {
namespace {

TEST(Sensors, TimersRunPauseAndRestart) {
    Play play{
        {{"Roles/R", role("{'Continue':true,'Actions':[{'Type':'TimerStart','Name':'T','StartValueRange':[1,1],'"
                          "RestartValueRange':[4,4],'Rate':2}]}," +
                          on("P", "{'Type':'TimerPause','Name':'T'}") +
                          on("C",
                             "{'Type':'TimerContinue','Name':'T'},{'Type':'TimerModify','Name':'T','SetValue':1,'"
                             "AddValue':2,'Rate':1}") +
                          on("R", "{'Type':'TimerRestart','Name':'T'}") + on("S", "{'Type':'TimerStop','Name':'T'}") +
                          when("{'Type':'Timer','Name':'T','State':'Stopped'}") +
                          when("{'Type':'Timer','Name':'Never','TimeRemainingRange':[0,0]}", "Idle"))}}};
    play(
        "rate 10; spawn r R; wait 6t; expect r.actions.Hit == 0; wait 1t; expect r.actions.Hit == 1; expect "
        "r.actions.Idle == 6; flag r R on; wait 6t; flag r P on; wait 9s");
    EXPECT_THAT(play("why r"), HasSubstr("timer T is paused, with 2.8 s left"));
    play("flag r C on; wait 11t");
    EXPECT_THAT(play("why r"), HasSubstr("timer T is running, with 2 s left"));
    play("expect r.actions.Hit == 1; flag r S on; wait 1t; expect r.actions.Hit == 2");
}

TEST(Sensors, AnAlarmFiresOnceHoweverTheTimeIsSet) {
    Play play{{{"Roles/R", role(on("Any", "{'Type':'SetAlarm','Name':'Milk','DurationRange':['PT10H','PT10H']}") +
                                when("{'Type':'Alarm','Name':'Milk','State':'Passed','Clear':true}"))}}};
    play(
        "time pause; spawn r R; expect r.alarm.Milk == Unset; wait 2t; expect r.alarm.Milk == Set; time 15:30; wait "
        "1t; expect r.actions.Hit == 0");
    play(
        "time 5; expect r.alarm.Milk == Passed; wait 1t; time 16; wait 1t; expect r.actions.Hit == 1; expect "
        "r.alarm.Milk == Unset");
}

TEST(Sensors, TimeIsScaledOrByTheWholeHour) {
    Play play{{{"Roles/R", role(when("{'Type':'Time','Period':[18,6]}", "Dark") +
                                when("{'Type':'Time','Period':[18,18],'ScaleDayTimeRange':false}", "Six") +
                                when("{'Type':'Age','AgeRange':['PT13H30M','P1D']}", "Old"))}}};
    play(
        "time pause; spawn r R; wait 1t; time 18:59; wait 1t; expect r.actions.Dark == 0; expect r.actions.Six == 1; "
        "expect r.actions.Old == 0");
    play(
        "time dusk; wait 1t; time 5:31; wait 1t; expect r.actions.Dark == 1; expect r.actions.Six == 1; expect "
        "r.actions.Old == 1");
}

TEST(Sensors, DamageNamesItsAttackerAndTheSlotFollowsThemThroughARoleChange) {
    Play play{{{"Roles/R", role(when("{'Type':'Damage','TargetSlot':'Foe'}") +
                                when("{'Type':'Damage','Combat':false,'Other':true}", "Ouch") +
                                when("{'Type':'Target','TargetSlot':'Foe','Range':5}", "Near"))}}};
    play(
        "spawn r R; spawn foe R; wait 1t; damage r 1; wait 2t; expect r.actions.Hit == 0; expect r.actions.Ouch == 1; "
        "damage r 1 --by foe; role foe R; wait 3t");
    play(
        "expect r.actions.Hit == 1; expect r.actions.Near == 3; move foe 3 4.1 0; wait 1t; move foe 3 4 0; wait 1t; "
        "despawn foe; spawn heir R; wait 1t; expect r.actions.Near == 4");
}

TEST(Sensors, ABeaconReachesThoseInRangeAndExpires) {
    Play play{{{"Roles/R", role(on("Shout", "{'Type':'Beacon','Message':'Help','Range':20}") +
                                when("{'Type':'And','Sensors':[{'Type':'Not','Sensor':{'Type':'Deaf'}},{'Type':'Beacon'"
                                     ",'Message':'Help'}]}"))}}};
    play(
        "spawn r R --count 4; move r2 20 0 0; move r3 20.1 0 0; flag r4 Deaf on; flag r1 Shout on; wait 2s; flag r4 "
        "Deaf off; wait 1t");
    EXPECT_EQ(play("print r1.actions.Hit r2.actions.Hit r3.actions.Hit r4.actions.Hit"),
              "r1.actions.Hit = 0\nr2.actions.Hit = 1\nr3.actions.Hit = 0\nr4.actions.Hit = 0\n");
}

TEST(Sensors, PlayerLocksOnTheNearestThatPassesAndTheOldestInATie) {
    Play play{
        {{"Effects/Seen", R"({"Infinite":true})"},
         {"Roles/R", role("{'Sensor':{'Type':'Player','Range':30,'LockOnTarget':true,'Filters':[{'Type':'LineOfSight'},"
                          "{'Type':'Not','Filter':{'Type':'ItemInHand','Hand':'OffHand','Items':['*orc*']}}]},"
                          "'Actions':[{'Type':'ApplyEntityEffect','EntityEffect':'Seen'}]}")}}};
    play(
        "spawn p --count 5; spawn r R; move p1 25 0 0; move p2 17 0 0; move p3 -17 0 0; damage p4 100; equip p5 "
        "utility Torch --plain; flag r LineOfSight off; wait 2t; expect p2.has.Seen == false");
    play("flag r LineOfSight on; wait 1t");
    EXPECT_EQ(play("print p1.has.Seen p2.has.Seen p3.has.Seen p5.has.Seen"),
              "p1.has.Seen = false\np2.has.Seen = true\np3.has.Seen = false\np5.has.Seen = false\n");
}

TEST(Sensors, MobReadsAnothersFlagsAndSkipsItsOwnKind) {
    const std::string text = role(on("Wave", "{'Type':'SetFlag','Name':'Friendly'}") +
                                  when("{'Type':'Mob','Range':5,'Filters':[{'Type':'Flag','Name':'Friendly'}]}"));
    Play play{{{"Roles/R", text}, {"Roles/Other", text}}};
    play(
        "spawn twin R; spawn other Other; spawn r R; flag twin Wave on; wait 3t; expect twin.flag.Friendly == true; "
        "expect r.actions.Hit == 0; flag other Wave on; wait 1t; expect r.actions.Hit == 1");
}

TEST(Sensors, EachPlayersInteractionRunsOnce) {
    Play play{{{"Roles/R", role("", ",'InteractionInstruction':{'Instructions':[" + when("{'Type':'HasInteracted'}") +
                                        when("{'Type':'HasInteracted'}", "Again") + "]}")}}};
    play(
        "spawn r R; spawn p --count 2; wait 1t; interact r p1; interact r p1; interact r p2; wait 3t; expect "
        "r.actions.Hit == 2; expect r.actions.Again == 0");
    EXPECT_THAT(play.refusal("interact r r"), HasSubstr("only a player"));
}

TEST(Actions, ChangeStatsLooksTargetsAndLife) {
    Play play{{{"Roles/R", role(on("A",
                                   "{'Type':'SetStat','Stat':'Oxygen','Value':-30,'Add':true},{'Type':'Appearance','"
                                   "Appearance':'Red'},{'Type':'ReleaseTarget'}") +
                                on("B", "{'Type':'Die'}") + on("C", "{'Type':'Bye'},{'Type':'Despawn'}") +
                                when("{'Type':'Target'}"))}}};
    play(
        "spawn r R --count 2; target r1 r2; wait 2t; flag r1 A on; wait 1t; expect r1.Oxygen == 95; expect "
        "r1.appearance == Red; expect r1.actions.Hit == 1");
    play(
        "flag r1 B on; flag r2 C on; wait 1t; expect r1.alive == false; expect r2.exists == false; expect "
        "r2.actions.Bye == 1");
}

TEST(RoleComponents, ServeTheHostsSensorsEvaluatorAndStimuli) {
    Registry registry;
    registry.sensors["Third"] = [](const Node& fields) {
        return [key = fields["Key"].text()](const NpcContext& context) { return ++context.scratch.values[key] == 3; };
    };
    registry.state_evaluator = [](const Node&) { return [](const NpcContext&) { return "B"; }; };
    const std::string text = role(
        "{'Sensor':{'Type':'Third','Key':{'Compute':'`n`'}},'Actions':[{'Type':'ToggleStateEvaluator','Enabled':false}]"
        "}," +
            when("{'Type':'EntityEvent','EventType':'Death','Range':4,'TargetSlot':'Killer'}") +
            when("{'Type':'State','State':'B'}") + "{'Actions':[{'Type':'State','State':'C'}]}",
        ",'StateEvaluator':{},'ApplySeparation':true,'SeparationDistance':1.5");
    World world{load({{"Roles/R", text}, {"Roles/Plain", role("")}}, registry)};
    const Entity npc = world.spawn_npc("R").value(), player = world.spawn_player();
    run_ticks(world, 4);
    EXPECT_EQ(world.npc(npc).state(), "B.Default");
    world.post({Stimulus::Kind::Block, "Death", {}, player});
    world.post({Stimulus::Kind::Entity, "Death", {5, 0, 0}, player});
    world.tick();
    EXPECT_EQ(world.npc(npc).state(), "C.Default");
    EXPECT_FALSE(world.npc(npc).target("Killer"));
    world.post({Stimulus::Kind::Entity, "Death", {4, 0, 0}, player});
    world.tick();
    EXPECT_EQ(world.npc(npc).target("Killer"), player);
    EXPECT_EQ(world.get<ValueStore>(npc).values["n"], 5);
    EXPECT_EQ(world.get<Repulsion>(npc).distance, 1.5);

    world.npc(npc).request_role("Plain").value();
    world.tick();
    const Entity plain = world.events<RoleChanged>()[0].after;
    EXPECT_FALSE(world.try_get<ValueStore>(plain) || world.try_get<Repulsion>(plain) ||
                 world.npc(plain).target("Killer"));
}

TEST(SpatialGrid, JumpsOverAHerdInOneStep) {
    const detail::RoleDef sheep, wolf;
    detail::Grid grid;
    for (detail::Slot slot = 0; slot < 1000; ++slot)
        grid.add({slot, slot}, {slot < 800 ? 1.0 : 2.0, 0, 0}, slot == 500 ? &wolf : &sheep);
    grid.sort();
    const auto visited = [&](detail::Grid::Next next) {
        std::vector<detail::Slot> slots;
        grid.search({}, 10, [&](detail::Identity who, double) { return slots.push_back(who.slot), next; });
        return slots;
    };
    EXPECT_THAT(visited(detail::Grid::Next::Role), ElementsAre(0, 500, 501));
    EXPECT_THAT(visited(detail::Grid::Next::Spot), ElementsAre(0, 800));
}

TEST(SpatialGrid, FindsWhatATestOfEveryEntityFinds) {
    Dice dice{1};
    const auto anywhere = [&] {
        return Position{static_cast<double>(dice.below(200)) - 100, static_cast<double>(dice.below(9)),
                        static_cast<double>(dice.below(200)) - 100};
    };
    std::vector<Position> places{{1e300, 0, -1e300}};
    while (places.size() < 500) places.push_back(anywhere());
    detail::Grid grid;
    for (detail::Slot slot = 0; slot < places.size(); ++slot) grid.add({slot, slot}, places[slot]);
    grid.sort();
    for (int round = 0; round < 200; ++round) {
        const Position centre = anywhere();
        const double range = dice.pick({0.0, 5.0, 16.0, 64.0, 1e9});
        std::set<detail::Slot> found, wanted;
        grid.search(centre, range, [&](detail::Identity who, double) {
            found.insert(who.slot);
            return detail::Grid::Next::Entity;
        });
        for (detail::Slot slot = 1; slot < places.size(); ++slot)
            if (std::pow(places[slot].x - centre.x, 2) + std::pow(places[slot].y - centre.y, 2) +
                    std::pow(places[slot].z - centre.z, 2) <=
                range * range)
                wanted.insert(slot);
        ASSERT_EQ(found, wanted);
    }
}

TEST(Sensors, WhoDealtABlowIsRememberedThroughASave) {
    World world{load({{"Roles/Hawk", role(when("{'Type':'Damage','TargetSlot':'Foe'}"))}})};
    const Entity hawk = world.spawn_npc("Hawk").value(), player = world.spawn_player();
    world.tick();
    world.actor(hawk).damage(1, player);
    world.restore(world.snapshot()).value();
    world.tick();
    EXPECT_EQ(world.npc(hawk).target("Foe"), player);
}

TEST(Sensors, TheNearestIsLockedOnWhicheverIsOldest) {
    World world{load({{"Roles/Hawk", role(when("{'Type':'Player','Range':9,'LockOnTarget':true}"))}})};
    const Entity hawk = world.spawn_npc("Hawk").value();
    std::vector<Entity> players;
    for (const double x : {5.0, 2.0, 7.0})
        world.actor(players.emplace_back(world.spawn_player())).set_position({x, 0, 0});
    run_ticks(world, 2);
    EXPECT_EQ(world.npc(hawk).target(), players[1]);
}

}  // namespace
}  // namespace tickwell::test
