#pragma once

#include <cstddef>
#include <vector>

#include "report/trail.hpp"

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
    /// At most about `most` points, which draw the same picture at a quarter of that width.
    [[nodiscard]] std::vector<Point> thinned_to(std::size_t most) const;

    [[nodiscard]] const std::vector<Point>& points() const { return points_; }
    [[nodiscard]] bool thinned() const { return points_.size() < trail_.size(); }
    /// Of every point that was added.
    [[nodiscard]] const Trail& trail() const { return trail_; }
    [[nodiscard]] bool moved() const { return points_.size() > 1; }
    [[nodiscard]] double first() const { return points_.front().value; }
    [[nodiscard]] double last() const { return points_.back().value; }
    [[nodiscard]] double lowest() const;
    [[nodiscard]] double highest() const;

private:
    void append(Point point);

    std::vector<Point> points_;
    Trail trail_;
};

}  // namespace tickwell::workbench
