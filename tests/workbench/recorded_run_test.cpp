#include "report/recorded_run.hpp"

#include "report/formats.hpp"
#include "support/memory_host.hpp"
#include "support/packs.hpp"

namespace tickwell::test {
namespace {

using workbench::RecordedRun;
using workbench::Recording;

/// A host with no disk at all, as a page is.
struct Page {
    explicit Page(std::string script, const std::string& zeal = "{}") {
        std::ranges::replace(script, ';', '\n');
        const Pack pack = Pack::from_memory("mod", {{"Server/Entity/Stats/Zeal.json", zeal}});
        run.emplace(
            host, workbench::Session::Setup{.packs = {pack}}, "s.tick",
            [script] { return workbench::split_script("s.tick", script); }, RecordedRun::Options{});
    }
    Recording to_the_end(std::uint64_t work = 1000) {
        while (!run->advance(work)) ++pauses;
        return std::move(*run).finish();
    }

    MemoryHost host;
    std::optional<RecordedRun> run;
    int pauses = 0;
};

TEST(RecordedRuns, GiveTheSameHoweverOftenTheyPause) {
    const std::string script =
        "spawn a; every 1s damage a 7; save x; wait until a.Health < 50 within 1m; load x; wait 2s; expect a.Health == "
        "86";
    Page at_once{script}, by_steps{script};
    const Recording whole = at_once.to_the_end(), pieces = by_steps.to_the_end(1);
    EXPECT_EQ(whole.status, workbench::Fine);
    EXPECT_EQ(workbench::to_json({&pieces, 1}, {}, 0), workbench::to_json({&whole, 1}, {}, 0));
    EXPECT_GE(by_steps.pauses, 10) << "one for each blow";
}

TEST(RecordedRuns, OneThatIsStoppedSaysWhereAndKeepsWhatRan) {
    Page page{"spawn a; damage a 5; wait until tick < 0 within 1h; expect a.Health == 0"};
    EXPECT_FALSE(page.run->advance(3 + 10));
    const Recording recording = std::move(*page.run).finish();
    EXPECT_EQ(recording.ticks, 10U);
    EXPECT_EQ(recording.status, workbench::Unusable);
    EXPECT_THAT(to_string(recording.diagnostics.at(0)), HasSubstr("s.tick:3:2: error: the run was stopped"));
    EXPECT_EQ(recording.find_track("a", "Health")->value.last(), 95);
}

TEST(RecordedRuns, JumpOverQuietTicksButNotOverWhatTheyWaitForOrWatch) {
    // A day and night take 2,880 s. From 05:30, 12:00 is 6.5 of daylight's 14.4 hours away, which last 1,728 s.
    Page page{"spawn a; watch time.hour; wait until time.hour == 12 within 1day; expect tick == 23400; wait 1day"};
    const Recording recording = page.to_the_end(1);
    EXPECT_EQ(recording.status, workbench::Fine);
    EXPECT_LT(page.pauses, 100);
    const auto& hours = recording.find_track("", "time.hour")->value.points();
    ASSERT_EQ(hours.size(), 8U + 24U);
    EXPECT_EQ(hours[1].time, 60);
    EXPECT_EQ(hours[7].time, 780);
}

TEST(RecordedRuns, NameWhoDiedAlsoIfItIsGoneOrNoTickFollows) {
    const Recording recording =
        Page{"spawn victim; damage victim 500; despawn victim; spawn newcomer; wait 1t; spawn last; damage last 500"}
            .to_the_end();
    std::vector<std::string> dead;
    for (const workbench::Happening& event : recording.happenings)
        if (event.kind == "death") dead.push_back(event.entity);
    EXPECT_THAT(dead, ElementsAre("victim", "last"));
}

TEST(RecordedRuns, FollowEachOfManyWatchedSubjects) {
    std::string script = "spawn p --count 100";
    for (int number = 1; number <= 100; ++number) script += "; watch p" + std::to_string(number) + ".Zeal.percent";
    const Recording recording =
        Page{script + "; stat set p77 Zeal 4; stat set p77 Zeal 1; stat add p Zeal 1", R"({"Max":4})"}.to_the_end();
    EXPECT_EQ(recording.shown().size(), 100U);
    EXPECT_EQ(recording.find_track("p77", "Zeal.percent")->value.highest(), 1);
    EXPECT_EQ(recording.find_track("p77", "Zeal.percent")->value.last(), 0.5);
    EXPECT_EQ(recording.find_track("p99", "Zeal.percent")->value.last(), 0.25);
}

}  // namespace
}  // namespace tickwell::test
