#pragma once

#include <cstdint>
#include <vector>

namespace tickwell::workbench {

/// Where the true figure lies, in 19 of 20 studies.
struct Interval {
    double low, high;
};

/// Of one or more numbers.
class Distribution {
public:
    explicit Distribution(std::vector<double> values);

    [[nodiscard]] const std::vector<double>& sorted() const { return sorted_; }
    [[nodiscard]] double mean() const { return mean_; }
    /// The standard deviation of a sample. 0 for a single number.
    [[nodiscard]] double spread() const { return spread_; }
    /// `share` is from 0 to 1. Between two values it lies on the line that joins them.
    [[nodiscard]] double percentile(double share) const;
    /// By Student's t. For a single number it is just that.
    [[nodiscard]] Interval interval_of_mean() const;

private:
    std::vector<double> sorted_;
    double mean_ = 0, spread_ = 0;
};

/// Wilson's, which stays within 0 and 1, and is not empty when all agree.
Interval interval_of_share(std::uint64_t count, std::uint64_t of);

}  // namespace tickwell::workbench
