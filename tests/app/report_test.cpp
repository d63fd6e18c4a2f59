#include "report/formats.hpp"
#include "report/html.hpp"
#include "report/summary.hpp"
#include "server/transport.hpp"
#include "support/packs.hpp"

namespace tickwell::test {
namespace {

using namespace app;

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
    EXPECT_EQ(sparkline(noise, 20160, 7), "▁▁▁▁█▁▁");
}

TEST(Reports, StrangersTextStaysText) {
    Recording run{.scenario = "a\"<b>&\x1b"};
    Track& track = run.track("=cmd|' /c calc'!A0", " @SUM(1)\n");
    track.value.add(0, -1);
    track.value.add(1, 2);
    run.expectations.push_back({{}, "</testcase>", 0, 0, 1, "]]><x>"});
    EXPECT_THAT(to_csv({&run, 1}), HasSubstr(R"x("a""<b>&\u001b","'=cmd|' /c calc'!A0","' @SUM(1)\u000a",0.0000,-1)x"));
    EXPECT_THAT(to_junit({&run, 1}),
                HasSubstr(R"(name="line 0: &#60;/testcase&#62;"><failure message="]]&#62;&#60;x&#62;"/>)"));
}

TEST(Reports, ATerminalGetsTheLineACaretAndTheFix) {
    const std::unique_ptr<std::FILE, int (*)(std::FILE*)> file{std::tmpfile(), &std::fclose};
    Terminal{file.get(), true, false}.write(
        {Severity::Warning, "code", "text", {"f", 3, 5}, "\t世 ", "Mxa", ": 1", "Max"});
    std::string text(200, '\0');
    ASSERT_EQ(std::fseek(file.get(), 0, SEEK_SET), 0);
    text.resize(std::fread(text.data(), 1, text.size(), file.get()));
    EXPECT_EQ(text, "f:3:5: warning: text [code]\n    3 |  世 Mxa: 1\n      |     ^~~\n      |     Max\n");
}

TEST(Server, AnotherSitesPageCannotDriveIt) {
    EXPECT_TRUE(is_own_site("localhost:7420", "http://localhost:7420", {}));
    EXPECT_TRUE(is_own_site("[::1]:7420", "", {}));
    EXPECT_TRUE(is_own_site("game.example", "https://game.example", {"game.example"}));
    EXPECT_FALSE(is_own_site("other.example:7420", "http://other.example:7420", {}));
    EXPECT_FALSE(is_own_site("127.0.0.1:7420", "http://127.0.0.1:8000", {}));
    EXPECT_FALSE(is_own_site("127.0.0.1:7420", "null", {}));
    EXPECT_FALSE(is_own_site("", "", {}));
}

}  // namespace
}  // namespace tickwell::test
