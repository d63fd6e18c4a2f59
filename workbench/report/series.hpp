#pragma once

#include <cstddef>
#include <vector>

namespace tickwell::workbench {

/// A value over time, as steps. Its size is bounded, and thinning it keeps every stretch's lowest and highest.
class Series {
public:
    struct Point {
        double time, value;
    };

    /// Does nothing if the value is the last one. Time does not go back.
    void add(double time, double value) {
        if (points_.empty() || points_.back().value != value) append({time, value});
    }
    /// Leaves at most about `most` points.
    void thin(std::size_t most);

    [[nodiscard]] const std::vector<Point>& points() const { return points_; }
    [[nodiscard]] bool thinned() const { return thinned_; }
    [[nodiscard]] bool moved() const { return points_.size() > 1; }
    [[nodiscard]] double first() const { return points_.front().value; }
    [[nodiscard]] double last() const { return points_.back().value; }
    [[nodiscard]] double lowest() const;
    [[nodiscard]] double highest() const;

private:
    void append(Point point);

    std::vector<Point> points_;
    bool thinned_ = false;
};

}  // namespace tickwell::workbench
