#include <hwy/targets.h>

#include "support/play.hpp"
#include "support/threads.hpp"

namespace tickwell::test {
namespace {

/// Returns the order of the last tick's events, as a number.
std::uint64_t play_pinned_scenario(std::size_t threads) {
    Play play;
    play.session.setup.folder = in_project("tests/world");
    play.session.setup.options.parallel_for = on_threads(threads);
    const std::string text = read_file(in_project("tests/world/determinism.tick"));
    workbench::ScenarioRun{play.session, workbench::split_script("determinism.tick", text)}.advance();
    std::uint64_t order = 0;
    for (const StatChanged& event : play.session.world().events<StatChanged>())
        order = order * 31 + event.entity.index + static_cast<std::uint64_t>(event.stat);
    for (const StatTriggered& event : play.session.world().events<StatTriggered>())
        order = order * 31 + event.entity.index;
    return order;
}

TEST(Determinism, HoldsOnEveryInstructionSet) {
    const std::uint64_t order = play_pinned_scenario(1);
    for (auto targets = hwy::SupportedTargets(); targets != 0; targets &= targets - 1) {
        hwy::SetSupportedTargetsForTest(targets & -targets);
        EXPECT_EQ(play_pinned_scenario(1), order) << hwy::TargetName(targets & -targets);
    }
    hwy::SetSupportedTargetsForTest(0);
}

TEST(Determinism, HoldsOnAnyNumberOfThreadsAndSoDoesTheOrderOfEvents) {
    const std::uint64_t order = play_pinned_scenario(1);
    for (const std::size_t threads : {2, 4}) EXPECT_EQ(play_pinned_scenario(threads), order);
}

}  // namespace
}  // namespace tickwell::test
