#include "report/recorded_run.hpp"
#include "report/versions.hpp"
#include "support/memory_host.hpp"
#include "support/packs.hpp"

namespace tickwell::test {
namespace {

using workbench::Difference;
using workbench::RunComparison;
using workbench::Trail;

/// `script` has `;` between its lines.
workbench::Recording record_on(const Files& files, std::string script) {
    std::ranges::replace(script, ';', '\n');
    Files by_path{{"manifest.json", "{}"}};
    for (const auto& [name, text] : files) by_path[pack_path(name)] = text;
    MemoryHost host;
    workbench::RecordedRun run{host,
                               {.packs = {Pack::from_memory("mod", by_path)}},
                               "s.tick",
                               [&] { return workbench::split_script("s.tick", script); },
                               {.detail = workbench::RecordedRun::Detail::Everything}};
    run.advance(std::numeric_limits<std::uint64_t>::max());
    return std::move(run).finish();
}

/// The file has `own` or `other` in the place of its `@`.
RunComparison compare_versions(const std::string& name, const std::string& text, const char* own, const char* other,
                               const std::string& script) {
    const auto version = [&](const char* value) {
        return Files{{name, std::string{text}.replace(text.find('@'), 1, value)}};
    };
    return compare_runs(record_on(version(own), script), record_on(version(other), script));
}

std::vector<std::string> difference_lines(const RunComparison& found) {
    std::vector<std::string> lines;
    lines.reserve(found.differences.size());
    for (const Difference& row : found.differences)
        lines.push_back(row.subject + "|" + row.measure + "|" + row.own + "|" + row.other +
                        (row.when ? "|" + parting_text(*row.when) : ""));
    return lines;
}

TEST(Comparisons, SeeAnEffectThatMovesNoStat) {
    const RunComparison found =
        compare_versions("Effects/Freeze", R"({"Duration":@})", "12", "3", "spawn a;effect add a Freeze;wait 20s");
    EXPECT_EQ(comparison_verdict(found), "The two runs part after 3 s.");
    EXPECT_THAT(difference_lines(found),
                ElementsAre("a|effect Freeze|on|off|after 3 s", "a|effect Freeze, in all|12 s|3 s"));
}

TEST(Comparisons, SeeSeriesThatStartAndEndAlikeWhateverIsWatched) {
    // Either takes three pulses to its max, the first of which comes with the first tick.
    const std::string stat = R"({"Max":8,"Regenerating":[{"Interval":1,"Amount":@,"RegenType":"Additive"}]})";
    const RunComparison found = compare_versions("Stats/Zeal", stat, "3.1", "3", "spawn a;watch a.Health;wait 9s");
    EXPECT_THAT(difference_lines(found), ElementsAre("a.Zeal|value|3.1|3|after 0.033 s"));
}

TEST(Comparisons, SeeAStateThatComesLater) {
    const std::string role = R"({"Type":"Generic","MaxHealth":9,"StartState":"Young","Instructions":[
        {"Sensor":{"Type":"Alarm","Name":"Grow","State":"Unset"},"Actions":[{"Type":"SetAlarm","Name":"Grow","DurationRange":["PT1H","PT1H"]}]},
        {"Sensor":{"Type":"Age","AgeRange":["@","P9D"]},"Actions":[{"Type":"State","State":"Old"}]}]})";
    // By day, an hour of the game takes 120 s.
    const RunComparison found = compare_versions("Roles/Calf", role, "PT1H", "PT2H", "spawn a Calf;wait 5m");
    EXPECT_NEAR(found.parted.value_or(workbench::Parting{}).latest, 120, 0.04);
    EXPECT_THAT(difference_lines(found),
                testing::Contains(testing::StartsWith("a|state Old.Default|on|off|after 2 min")));
}

TEST(Comparisons, SeeBoundsPrintsAndCounts) {
    const RunComparison found = compare_versions("Stats/Zeal", R"({"Min":-@,"Max":9})", "1", "2",
                                                 "spawn a;every 1s expect a.Zeal.min == -1;wait 3s;print a.Zeal.min");
    EXPECT_THAT(difference_lines(found),
                ElementsAre("a.Zeal|min|-1|-2|after 0 s", "line 4|print|a.Zeal.min = -1|a.Zeal.min = -2|after 3 s",
                            "line 2|expect a.Zeal.min == -1|passes 3 of 3 times|fails 3 of 3 times"));
}

TEST(Comparisons, CompareNothingWithAVersionThatCannotRun) {
    const RunComparison found = compare_versions("Stats/Zeal", R"({"Max":@})", "9", "nine", "spawn a;print a.Zeal");
    EXPECT_THAT(found.differences, IsEmpty());
    EXPECT_THAT(found.other_error.value_or(Diagnostic{}).message, HasSubstr("left out"));
    EXPECT_THAT(comparison_text(found, "Old"), HasSubstr("In Old, the stat `Zeal` was left out"));
}

TEST(Comparisons, CallTwoVersionsTheSameOnlyIfTheySawAll) {
    const auto verdict = [](const std::string& script) {
        return comparison_verdict(compare_versions("Stats/Zeal", R"({"Max":@})", "9", "9.0", script));
    };
    EXPECT_EQ(verdict("spawn a;damage a 5;why a Zeal;wait 9s"), "The two versions do the same.");
    EXPECT_THAT(comparison_verdict(compare_versions("Items/Axe", "@", "{", "{}", "spawn a")),
                HasSubstr("may differ in the assets that did not load"));
    EXPECT_THAT(verdict("spawn a --count 10"), HasSubstr("may differ in the other 7 of its 10 entities"));
}

TEST(Trails, NarrowAPartingToTheItemOrAStretchAroundIt) {
    Dice dice{7};
    for (int round = 0; round < 40; ++round) {
        const std::size_t length = 2 + dice.below(round % 2 == 0 ? 500 : 70'000), odd = dice.below(length);
        const bool is_cut_short = dice.one_in(3);
        Trail own, same, other;
        for (std::size_t item = 0; item < length; ++item) {
            const auto time = static_cast<double>(item);
            for (Trail* trail : {&own, &same}) trail->add(time, 1);
            if (!is_cut_short || item < odd) other.add(time, item == odd ? 2 : 1);
        }
        EXPECT_FALSE(own.parting_from(same));
        for (const auto& found : {own.parting_from(other), other.parting_from(own)}) {
            const workbench::Parting parting = found.value_or(workbench::Parting{-1, -1});
            EXPECT_LE(parting.earliest, static_cast<double>(odd));
            EXPECT_GE(parting.latest, static_cast<double>(odd));
            EXPECT_LE(parting.latest - parting.earliest, length < 16'384 ? 0 : 8);
        }
    }
}

}  // namespace
}  // namespace tickwell::test
