#include "study/statistics.hpp"

#include <gtest/gtest.h>

#include <cmath>
#include <numeric>

namespace tickwell::workbench {
namespace {

TEST(Statistics, AgreeWithASampleWorkedOutOnPaper) {
    const Distribution found{{9, 2, 4, 4, 4, 5, 5, 7}};
    EXPECT_DOUBLE_EQ(found.mean(), 5);
    EXPECT_DOUBLE_EQ(found.spread(), std::sqrt(32.0 / 7));
    EXPECT_DOUBLE_EQ(found.percentile(0), 2);
    EXPECT_DOUBLE_EQ(found.percentile(0.5), 4.5);
    EXPECT_DOUBLE_EQ(found.percentile(0.75), 5.5);
    EXPECT_DOUBLE_EQ(found.percentile(1), 9);
}

TEST(Statistics, AnIntervalFollowsTheTableOfStudentsT) {
    for (const auto& [freedom, t] : {std::pair{1U, 12.706}, {4U, 2.776}, {5U, 2.571}, {10U, 2.228}, {120U, 1.980}}) {
        std::vector<double> values(freedom + 1);
        std::iota(values.begin(), values.end(), 0);
        const Distribution found{values};
        const double standard_error = found.spread() / std::sqrt(freedom + 1);
        EXPECT_NEAR((found.interval_of_mean().high - found.mean()) / standard_error, t, 0.001) << freedom;
    }
}

TEST(Statistics, EqualNumbersHaveNoSpread) {
    const Distribution found{std::vector(1000, 0.1)};
    EXPECT_EQ(found.mean(), 0.1);
    EXPECT_EQ(found.spread(), 0);
}

// From Newcombe, "Two-sided confidence intervals for the single proportion" (1998), table II.
TEST(Statistics, AShareHasWilsonsInterval) {
    EXPECT_NEAR(interval_of_share(81, 263).low, 0.2553, 0.0001);
    EXPECT_NEAR(interval_of_share(81, 263).high, 0.3662, 0.0001);
    EXPECT_EQ(interval_of_share(0, 20).low, 0);
    EXPECT_NEAR(interval_of_share(0, 20).high, 0.1611, 0.0001);
}

}  // namespace
}  // namespace tickwell::workbench
