#include <tickwell/explain.hpp>

#include "npc/roles.hpp"

namespace tickwell::test {
namespace {

TEST(Sleep, WhySaysWhatAnIdleNpcWaitsFor) {
    Play play{
        {{"Roles/Owl",
          role(when("{'Type':'Player','Range':12}", "Hoot") + when("{'Type':'Age','AgeRange':['PT2H','P1D']}") +
               "{'Continue':true,'Actions':[{'Type':'Blink'}]},{'Actions':[{'Type':'Timeout','Delay':[9,9]}]}")}}};
    const std::string text = play("spawn owl Owl; wait 32t; why owl");
    // The Timeout started in the second tick, and the world at 05:30.
    EXPECT_THAT(text,
                HasSubstr("is idle until 8 s have passed, or it is 0001-01-01T07:30:00Z, or a player within 12 "));
    EXPECT_THAT(text, HasSubstr("repeats Blink in each tick"));
    play("wait 1h; expect owl.actions.Blink == 108031; expect owl.actions.Hoot == 0");
    play("spawn mouse; wait 10t; expect owl.actions.Hoot == 10");
}

TEST(Sleep, AHostsSensorIsAskedInEachTickUnlessItPromises) {
    int asked = 0;
    std::optional<Duration> promise;
    Registry types;
    types.sensors["Hungry"] = [&](const Node&) {
        return [&](const NpcContext& context) {
            if (promise) context.holds_until(*promise);
            return ++asked < 0;
        };
    };
    World world{load({{"Roles/Cat", role(when("{'Type':'Hungry'}"))}}, types)};
    const Entity cat = world.spawn_npc("Cat").value();
    run_ticks(world, 11);
    EXPECT_EQ(asked, 10);

    promise = 1s;
    run_ticks(world, 18);
    EXPECT_EQ(asked, 11);
    promise = max_duration;
    run_ticks(world, 50);
    EXPECT_EQ(asked, 12) << "once more, in the 30th tick";
    world.npc(cat).wake();
    run_ticks(world, 50);
    EXPECT_EQ(asked, 13);
}

TEST(Sleep, ARandomNodeWithNothingToPickIsIdle) {
    Play play{
        {{"Roles/Owl", role("{'Type':'Random','ExecuteFor':[2,3],'Instructions':[{'Reference':'Of_The_Game'}]}")}}};
    EXPECT_THAT(play("spawn owl Owl; wait 1s; why owl"), HasSubstr("is idle until"));
}

TEST(Sleep, ABeaconWakesThoseThatItReaches) {
    Play play{{{"Roles/Goose", role(when("{'Type':'Beacon','Message':'Fox'}", "Honk") +
                                    on("Sees", "{'Type':'Beacon','Message':'Fox','SendTargetSlot':''}") + "{}")}}};
    play("spawn a Goose; spawn b Goose; wait 1s; flag a Sees on; wait 1t; expect b.actions.Honk == 1");
}

TEST(Sleep, OnlyThoseNearAMoveAreWoken) {
    World world{load({{"Roles/Guard", role(when("{'Type':'Player','Range':10}"))}})};
    const Entity near = world.spawn_npc("Guard").value(), far = world.spawn_npc("Guard").value();
    const Entity player = world.spawn_player();
    world.actor(far).set_position({5000, 0, 0});
    world.actor(player).set_position({30, 0, 0});
    run_ticks(world, 3);
    ASSERT_TRUE(explain_npc(world, near).idle);

    world.actor(player).set_position({10, 0, 0});
    EXPECT_FALSE(explain_npc(world, near).idle);
    EXPECT_TRUE(explain_npc(world, far).idle);
}

TEST(Advance, ReturnsWithEachTicksEventsAndJumpsBetweenThem) {
    World world{
        load({{"Stats/Hunger",
               R"({"Max":3,"InitialValue":3,"Regenerating":[{"Interval":100,"Amount":-1,"RegenType":"Additive"}]})"}})};
    world.spawn_player();
    std::vector<std::uint64_t> pulses;
    std::size_t calls = 0, seconds_told = 0;
    for (std::uint64_t left = 30'000; left > 0; ++calls) {
        left -= world.advance(left);
        if (!world.events<StatChanged>().empty()) pulses.push_back(world.clock().ticks());
        for (const TimeMessage& message : world.events<TimeMessage>()) seconds_told += message.to ? 0 : 1;
    }
    EXPECT_THAT(pulses, ElementsAre(1, 3001, 6001));
    EXPECT_EQ(seconds_told, 1000U);
    EXPECT_LT(calls, 20U);
}

TEST(Advance, RunsEachTickForAHostsSystemAndIsRefusedInsideOne) {
    World world{load({})};
    int runs = 0;
    world.add_system({.name = "count"}, [&](Duration /*dt*/) {
        ++runs;
        EXPECT_THROW(world.advance(1), UsageError);
    });
    EXPECT_EQ(world.advance(100, [](std::uint64_t ticks) { return ticks == 1; }), 100U);
    EXPECT_EQ(runs, 100);
}

}  // namespace
}  // namespace tickwell::test
