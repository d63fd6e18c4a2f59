#include "study/study.hpp"

#include "interactions/weapons.hpp"
#include "study/statistics.hpp"
#include "study/study_report.hpp"

namespace tickwell::test {
namespace {

using namespace workbench;
using testing::AllOf;
using testing::StartsWith;

const Files kit{{"Items/W", weapon(root(strike("'BaseDamage':{'Physical':20},'RandomPercentageModifier':0.5")))},
                {"Stats/Focus", json("{'Max':100,'InitialValue':0,"
                                     "'Regenerating':[{'Interval':1,'Amount':2,'RegenType':'Additive'}]}")}};
const std::string one_blow = "edition 2; spawn a; spawn b; equip a weapon W; press a primary --on b; wait 1t;";

struct Studies : testing::Test {
    /// It is stopped in the run after `most_runs`.
    StudyResults study(std::string script, const Study::Plan& plan, std::size_t most_runs = Study::most_runs) {
        std::ranges::replace(script, ';', '\n');
        Study running{scenario_question(host, {.packs = {pack.path}}, "test", split_script("test", script)), plan};
        for (std::size_t count = 0; const auto job = running.next_job(); ++count)
            running.take(count == most_runs ? std::nullopt : running.run(*job, [] { return false; }));
        return running.results();
    }
    std::string refusal(const Study::Plan& plan) try {
        return text_of(study("spawn a", plan));
    } catch (const Refusal& refused) {
        return refused.what();
    }
    static std::vector<double> values_in(const std::string& values) {
        return Sweep::parse(load(kit), "Focus/Max=" + values).values;
    }
    static std::string text_of(const StudyResults& results) { return document_text(study_document(results), {}); }

    Folder pack{kit};
    MemoryHost host;
};

TEST_F(Studies, EachRunIsTheScenarioWithItsSeed) {
    const StudyResults results = study(one_blow + "print a.dealt", {.runs = 5, .first_seed = 40});
    ASSERT_EQ(results.columns.at(0).values.size(), 5U);
    for (std::size_t run = 0; run < 5; ++run)
        EXPECT_EQ(Play{kit}(fmt::format("seed {};{}print a.dealt", 40 + run, one_blow)),
                  fmt::format("a.dealt = {}\n", results.columns[0].values[run]));
}

// A blow is uniform from 10 to 30, which has a deviation of 20 / sqrt(12).
TEST_F(Studies, FindTheDistributionOfABlow) {
    const StudyResults results = study(one_blow + "print a.dealt; expect a.dealt < 25", {.runs = 600});
    const Distribution found{results.values_at(results.columns.at(0), 0)};
    EXPECT_NEAR(found.mean(), 20, 1);
    EXPECT_NEAR(found.spread(), 5.77, 0.4);

    const StudyResults::Expectation& expectation = results.expectations.at(8);
    EXPECT_NEAR(static_cast<double>(expectation.held), 450, 40);
    const std::vector<double>& dealt = results.columns[0].values;
    const auto first_failure = std::ranges::find_if(dealt, [](double amount) { return amount >= 25; }) - dealt.begin();
    EXPECT_THAT(text_of(results), HasSubstr(fmt::format("Line 8 failed first with seed {}:", first_failure)));
    EXPECT_EQ(results.status(), Failed);

    const std::vector<std::uint64_t> bars = study_document(results).parts[0].histograms.at(0).counts;
    EXPECT_EQ(std::accumulate(bars.begin(), bars.end(), std::uint64_t{0}), 600U);
}

TEST_F(Studies, AWatchedSubjectGivesItsEndAndExtremes) {
    const StudyResults results =
        study("spawn a; watch a.Health; damage a 30; stat add a Health 10; wait 1t", {.runs = 1});
    EXPECT_EQ(study_csv(results), json("seed,status,failed_expectations,'a.Health at the end','a.Health at its "
                                       "lowest','a.Health at its highest'\r\n"
                                       "0,0,0,80,70,100\r\n"));
}

TEST_F(Studies, EveryRunHasARowThoughNothingIsPrinted) {
    const StudyResults results = study("seed 7; spawn a; expect a.Health == 1", {.runs = 2});
    EXPECT_EQ(study_csv(results), "seed,status,failed_expectations\r\n7,1,1\r\n8,1,1\r\n");
    EXPECT_THAT(text_of(results), HasSubstr("No run gave an answer"));
}

TEST_F(Studies, SayWhatTheyLeftOut) {
    const std::string text = text_of(
        study("edition 2; spawn a; save x; why a Focus; print a.died_at; every 1t print tick; wait 3t", {.runs = 2}));
    EXPECT_THAT(text, AllOf(HasSubstr("`save` wrote no file"), HasSubstr("what `why`"), HasSubstr("had not died"),
                            HasSubstr("printed more than once"), HasSubstr("Every run gave the same answers")));
    EXPECT_THAT(host.saves, IsEmpty());
}

TEST_F(Studies, AStoppedOneKeepsOnlyTheRunsBeforeTheStop) {
    const StudyResults results = study(one_blow + "print a.dealt", {.runs = 10}, 3);
    EXPECT_THAT(text_of(results), HasSubstr("only the first 3 of 10"));
    EXPECT_EQ(results.status(), Unusable);
    EXPECT_THAT(text_of(study(one_blow, {.runs = 10}, 0)), HasSubstr("only the first 0 of 10"));
}

// Pulses come at once and then each second, so there are three in 2.5 s.
TEST_F(Studies, SweepTwoNumbers) {
    const StudyResults results =
        study("spawn a; wait 2.5s; print a.Focus", {.sweeps = {"focus/Regenerating/0/Amount=1..3", "Focus/Max=5,50"}});
    EXPECT_THAT(results.columns.at(0).values, ElementsAre(3, 3, 5, 6, 5, 9));
    EXPECT_THAT(study_csv(results), StartsWith(json("'Focus/Regenerating/0/Amount','Focus/Max',seed,")));
    const Document::Curves curves = study_document(results).parts[0].curves.at(0);
    EXPECT_EQ(curves.lines.at(1).label, "Focus/Max=50");
    EXPECT_EQ(curves.lines[1].points.at(2).y, 9);
}

TEST_F(Studies, ANumberThatBreaksItsAssetIsNotRun) {
    const StudyResults results = study("spawn a; print a.Focus", {.sweeps = {"Focus/Regenerating/0/Interval=1,-1"}});
    EXPECT_EQ(results.runs.at(0).status, Fine);
    EXPECT_EQ(results.runs.at(1).status, Unusable);
    EXPECT_THAT(text_of(results), AllOf(HasSubstr("Interval=-1"), HasSubstr("Focus.json:1")));
}

TEST_F(Studies, ARangeTakesBothEnds) {
    EXPECT_THAT(values_in("2..4,10"), ElementsAre(2, 3, 4, 10));
    EXPECT_THAT(values_in("-0.1..0.3:0.1"), ElementsAre(-0.1, 0, 0.1, 0.2, 0.3));
    EXPECT_THAT(values_in("0..1000"), AllOf(testing::SizeIs(11), testing::Contains(1000)));
}

TEST_F(Studies, RefusePlansThatCannotBeFollowed) {
    for (const auto& [sweep, cause] : {std::pair{"Focus/Mxa=1", "`Max`"},
                                       {"Fcous/Max=1", "`Focus`"},
                                       {"item:Focus/Max=1", "`stat:`"},
                                       {"Focus=1", "ID/POINTER=VALUES"},
                                       {"Focus/Max=", "--vary"},
                                       {"Focus/Max=nan", "not a number"},
                                       {"Focus/Max=5..1", "lower number"},
                                       {"Focus/Max=0..1:1e-300", "at most 1000"}})
        EXPECT_THAT(refusal({.sweeps = {sweep}}), HasSubstr(cause));
    EXPECT_THAT(refusal({.sweeps = {"Focus/Max=1", "focus/Max=2"}}), HasSubstr("twice"));
    EXPECT_THAT(refusal({.runs = 600'000, .sweeps = {"Focus/Max=1,2"}}), HasSubstr("1000000 runs"));
    EXPECT_THAT(refusal({.runs = 2, .first_seed = ~std::uint64_t{0}}), HasSubstr("not that many seeds"));
}

}  // namespace
}  // namespace tickwell::test
