#include "report/formats.hpp"
#include "report/html.hpp"
#include "report/summary.hpp"
#include "support/packs.hpp"

namespace tickwell::test {
namespace {

using namespace workbench;

TEST(Reports, AWeekOfNoiseStaysSmallAndKeepsItsSpike) {
    Recording week{.scenario = "week", .seconds = 20160};
    Series noise;
    Dice dice{1};
    for (int tick = 0; tick < 604'800; ++tick)
        noise.add(tick / 30.0, tick == 345'678 ? 777'777 : static_cast<double>(dice.below(100'000)) / 999);
    for (int track = 0; track < 200; ++track)
        week.tracks.push_back({"hero", std::to_string(track), false, noise, noise, noise});
    const std::string page = run_report({&week, 1}, {}, "");
    EXPECT_LT(page.size(), 5'000'000U);
    EXPECT_THAT(page, HasSubstr("11522.6,777777,"));
    EXPECT_THAT(page, HasSubstr(R"("thinned":true)"));
    EXPECT_EQ(sparkline(noise, 20160, 7), "▁▁▁▁█▁▁");
}

TEST(Reports, NumbersKeepEveryDigitBeforeThePointAndTimesTheirTicks) {
    EXPECT_EQ(rounded(1'234'497), "1234497");
    EXPECT_EQ(rounded(12.34567), "12.346");
    EXPECT_EQ(exact_duration_text(4800 + 1 / 30.0), "1 h 20 min 0.033 s");
    EXPECT_EQ(exact_duration_text(119.9999), "2 min");
}

TEST(Reports, StrangersTextStaysText) {
    EXPECT_EQ(escape_markup("a\xEF\xBF\xBF\xEF\xBF\xBE"), R"(a\uffff\ufffe)");
    Recording run{.scenario = "a\"<b>&\x1b"};
    Track& track = run.track("=cmd|' /c calc'!A0", " @SUM(1)\n");
    track.value.add(0, -1);
    track.value.add(1, 2);
    run.expectations.push_back({{}, "</testcase>", 0, 0, 1, "]]><x>"});
    EXPECT_THAT(to_csv({&run, 1}), HasSubstr(R"x("a""<b>&\u001b","'=cmd|' /c calc'!A0","' @SUM(1)\u000a",0.0000,-1)x"));
    EXPECT_THAT(
        to_junit({&run, 1}),
        HasSubstr(R"(name="line 0: &#60;/testcase&#62;" time="0.000"><failure message="]]&#62;&#60;x&#62;"/>)"));
}

}  // namespace
}  // namespace tickwell::test
