#include "report/series.hpp"

#include <algorithm>
#include <array>

namespace tickwell::workbench {

void Series::append(Point point) {
    constexpr std::size_t kept = 4096;
    points_.push_back(point);
    trail_.add(point.time, point.value);
    if (points_.size() == 4 * kept) points_ = thinned_to(kept);
}

// Each slice of time keeps its first, lowest, highest and last point, which draws the same picture at that width.
std::vector<Series::Point> Series::thinned_to(std::size_t most) const {
    if (points_.size() <= most) return points_;
    const double slice = 4 * (points_.back().time - points_.front().time) / static_cast<double>(most);
    std::vector<Point> kept;
    for (auto start = points_.begin(); start != points_.end();) {
        const auto end =
            std::find_if(start, points_.end(), [&](Point point) { return point.time > start->time + slice; });
        const auto [lowest, highest] = std::ranges::minmax_element(start, end, {}, &Point::value);
        std::array chosen{start, lowest, highest, end - 1};
        std::ranges::sort(chosen);
        for (const auto point : chosen)
            if (kept.empty() || kept.back().value != point->value) kept.push_back(*point);
        start = end;
    }
    return kept;
}

double Series::lowest() const { return std::ranges::min(points_, {}, &Point::value).value; }
double Series::highest() const { return std::ranges::max(points_, {}, &Point::value).value; }

}  // namespace tickwell::workbench
