#include "study/statistics.hpp"

#include <algorithm>
#include <array>
#include <cmath>

namespace tickwell::workbench {
namespace {

/// 97.5% of a normal distribution lies below this.
constexpr double z = 1.959963984540054;

/// The same for Student's t. From 5 degrees of freedom on, Fisher's series is within a thousandth of it.
double student_t(std::size_t freedom) {
    constexpr std::array few{12.7062, 4.3027, 3.1824, 2.7764};
    if (freedom <= few.size()) return few.at(freedom - 1);
    constexpr std::array terms{2.372271, 2.822499, 2.555849, 1.589535};
    double t = z, power = 1;
    for (const double term : terms) t += term / (power *= static_cast<double>(freedom));
    return t;
}

}  // namespace

Distribution::Distribution(std::vector<double> values) : sorted_(std::move(values)) {
    std::ranges::sort(sorted_);
    // Welford's way, by which equal numbers have exactly that mean and no spread.
    double squares = 0, count = 0;
    for (const double value : sorted_) {
        const double from_mean = value - mean_;
        mean_ += from_mean / ++count;
        squares += from_mean * (value - mean_);
    }
    if (count > 1) spread_ = std::sqrt(squares / (count - 1));
}

double Distribution::percentile(double share) const {
    const double place = share * static_cast<double>(sorted_.size() - 1);
    const auto below = static_cast<std::size_t>(place);
    return std::lerp(sorted_[below], sorted_[std::min(below + 1, sorted_.size() - 1)], place - std::floor(place));
}

Interval Distribution::interval_of_mean() const {
    if (sorted_.size() == 1) return {mean_, mean_};
    const double margin = student_t(sorted_.size() - 1) * spread_ / std::sqrt(static_cast<double>(sorted_.size()));
    return {mean_ - margin, mean_ + margin};
}

Interval interval_of_share(std::uint64_t count, std::uint64_t of) {
    const auto n = static_cast<double>(of), share = static_cast<double>(count) / n;
    const double centre = (share + z * z / (2 * n)) / (1 + z * z / n);
    const double margin = z * std::sqrt(share * (1 - share) / n + z * z / (4 * n * n)) / (1 + z * z / n);
    return {count == 0 ? 0 : centre - margin, count == of ? 1 : centre + margin};
}

}  // namespace tickwell::workbench
