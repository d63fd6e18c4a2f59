#include "npc/game_span.hpp"

#include "npc/roles.hpp"

namespace tickwell::test {
namespace {

TEST(GameSpans, AreReadAsTheGameReadsThem) {
    constexpr std::int64_t hour = 3600, day = 24 * hour;
    for (const auto& [text, length] : std::map<std::string, detail::GameSpan>{{"PT0,5S", {0, 500'000'000}},
                                                                              {"T20S", {20}},
                                                                              {"PT+5M", {300}},
                                                                              {"P1DT-1H", {23 * hour}},
                                                                              {"1dt2h", {26 * hour}},
                                                                              {"7D", {7 * day}},
                                                                              {"PT1M-0.25S", {59, 750'000'000}},
                                                                              {"P1Y2W", {379 * day}}}) {
        const auto written = detail::parse_game_span(text);
        ASSERT_TRUE(written) << text;
        EXPECT_EQ(written->length, length) << text;
        EXPECT_EQ(written->game_allows, "") << text;
    }
    for (const char* text : {"", "P", "7", "P1DT", "PT1D", "P1D1Y", "P-1D", "PT+-1S", "PP1D", "PTinfS", "PT1e3S"})
        EXPECT_FALSE(detail::parse_game_span(text)) << text;
}

TEST(GameSpans, ThatOnlyTickwellReadsGetTheGamesSpelling) {
    for (const auto& [text, fix] : Files{{"P1.5D", "P1DT12H"}, {"PT1.5H", "P0DT1H30M"}, {"P1MT2H", "P30DT2H"}})
        EXPECT_THAT(findings({{"Roles/R", role(when("{'Type':'Age','AgeRange':['P0D','" + text + "']}"))}}),
                    ElementsAre(testing::AllOf(HasSubstr("game-spelling"), HasSubstr("write `" + fix + "`"))));
}

TEST(GameSpans, OfZeroUnsetAnAlarm) {
    const auto set = [](const std::string& span) {
        return "{'Type':'SetAlarm','Name':'Nap','DurationRange':['" + span + "','" + span + "']}";
    };
    Play{{{"Roles/R", role(on("Sleep", set("P1D")) + on("Wake", set("P0D")))}}}(
        "spawn r R; flag r Sleep on; wait 2t; expect r.alarm.Nap == Set; flag r Wake on; wait 1t; expect r.alarm.Nap "
        "== Unset");
}

}  // namespace
}  // namespace tickwell::test
