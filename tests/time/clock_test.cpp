#include <fmt/format.h>

#include "support/play.hpp"

namespace tickwell::test {
namespace {

TEST(WorldClock, DoesNotDrift) {
    for (const int rate : {7, 64}) {
        World world{load({}), {.tick_rate = rate, .day_seconds = 3, .night_seconds = 2}};
        run_ticks(world, 100 * 5 * rate);
        EXPECT_EQ(world.clock().time(), (Instant{default_start.seconds + 100 * 86'400LL})) << rate;
    }
    World world{load({})};
    world.tick(100 * 2880s);
    EXPECT_EQ(world.clock().time(), (Instant{default_start.seconds + 100 * 86'400LL}));
}

TEST(WorldClock, EveryMinuteReadsBackAsTypedAndNeverGoesBack) {
    Play play;
    for (int step = 0; step < 1440; ++step) {
        const int minute = step * 7 % 1440;
        const Instant before = play.session.world().clock().time();
        play(fmt::format("time {0:02}:{1:02}; expect time.clock == {0:02}:{1:02}:00", minute / 60, minute % 60));
        ASSERT_GE(play.session.world().clock().time(), before);
    }
}

TEST(WorldClock, DerivedValuesFollowTheSecondOfTheDay) {
    World world{load({})};
    Clock clock = world.clock();
    for (const auto [second, sunlight, scaled] : {std::array{0.0, 0.0, 0.0},
                                                  {19800, 0.382236, 0.274306},
                                                  {21600, 0.509017, 0.291667},
                                                  {43200, 1, 0.5},
                                                  {61200, 0.147664, 0.673611},
                                                  {64800, 0, 0.708333}}) {
        clock.set_day_time(second / 86400).value();
        EXPECT_NEAR(clock.sunlight(), sunlight, 1e-6);
        EXPECT_NEAR(clock.scaled_time(), scaled, 1e-6);
        EXPECT_EQ(clock.day_progress(), second / 86400);
    }
}

TEST(WorldClock, SkippingDaysFiresOneMoonEventAndTheEndStopsIt) {
    World world{load({})};
    world.tick();
    EXPECT_THAT(world.events<MoonPhaseChanged>(), IsEmpty());
    world.tick(3 * 2880s);
    ASSERT_EQ(world.events<MoonPhaseChanged>().size(), 1U);
    EXPECT_EQ(world.events<MoonPhaseChanged>()[0].phase, 2);
    world.clock().set_time({253'402'300'790}).value();
    world.tick(1h);
    EXPECT_EQ(to_string(world.clock().time()), "9999-12-31T23:59:59Z");
}

TEST(WorldClock, RefusesWhatIsOutOfRange) {
    World world{load({})};
    Clock clock = world.clock();
    const std::uint64_t before = world.hash();
    EXPECT_FALSE(clock.set_dilation(0.01) || clock.set_dilation(4.01) || clock.set_dilation(std::nan("")) ||
                 clock.set_day_time(1.01) || clock.set_time({253'402'300'800}) || clock.set_settings({0, 0, 5}) ||
                 clock.set_settings({1, 1, 128}));
    EXPECT_EQ(world.hash(), before);
}

TEST(WorldClock, TellsClientsAtTheRightMoments) {
    World world{load({}), {.tick_rate = 2}};
    const auto tick = [&] {
        world.tick();
        std::string kinds;
        for (const TimeMessage& message : world.events<TimeMessage>())
            kinds += (message.to ? "tsd" : "TSD")[message.content.index()];
        return kinds;
    };
    world.spawn_player();
    EXPECT_EQ(tick(), "dst");
    EXPECT_EQ(tick(), "T");
    world.clock().set_paused(true);
    EXPECT_EQ(tick(), "ST");
    EXPECT_EQ(tick(), "");
    world.clock().set_dilation(2).value();
    world.clock().set_day_time(0.5).value();
    world.clock().set_settings({10, 10, 5}).value();
    EXPECT_EQ(tick(), "DTS");
}

TEST(WorldClock, TheCommandHasEveryAlias) {
    Play play;
    for (const auto& [name, time] : Files{{"dawn", "04:48"},
                                          {"day", "04:48"},
                                          {"morning", "04:48"},
                                          {"midday", "12:00"},
                                          {"NOON", "12:00"},
                                          {"dusk", "19:12"},
                                          {"night", "19:12"},
                                          {"midnight", "00:00"},
                                          {"7.5", "07:30"}})
        play(fmt::format("time {0}; expect time.clock == {1}; time 1; /daytime set {0}; expect time.clock == {1}", name,
                         time));
    play("time stop; expect time.paused == true; time pause; expect time.paused == false");
    EXPECT_EQ(Play{}("time"), "0001-01-01T05:30:00Z (running), Monday, day 1 of the year, moon phase 5 of 5");
    EXPECT_THAT(play.refusal("time 24:01"), HasSubstr("not a time of day"));
    EXPECT_THAT(play.refusal("time dilation 5"), HasSubstr("at most 4"));
}

}  // namespace
}  // namespace tickwell::test
