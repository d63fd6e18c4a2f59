#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

namespace tickwell::workbench {

/// Where two lists first differ, in seconds. The two times are the same if the place is known exactly.
struct Parting {
    double earliest, latest;
    /// The place of the first items that differ, if it is known.
    std::optional<std::size_t> index{};
};

/// Tells two timed lists apart, also when they are too long to keep.
///
/// It keeps a running digest of the items, and notes that down at every `stride`-th one. When there are too many such
/// marks, every other one goes and the stride doubles. So two short lists give the very item at which they part, and
/// two long ones a stretch of time around it.
class Trail {
public:
    void add(double time, double value);
    void add(double time, std::string_view text);

    [[nodiscard]] std::uint64_t size() const { return size_; }
    /// Empty if the two are the same.
    [[nodiscard]] std::optional<Parting> parting_from(const Trail& other) const;

private:
    struct Mark {
        double time = 0;
        std::uint64_t digest = 0;
    };

    void add_item(double time, std::uint64_t item);
    /// After that many items, which is a multiple of the stride. Past the end, it is the end's.
    [[nodiscard]] Mark mark_after(std::uint64_t items) const;

    std::vector<Mark> marks_;
    Mark end_;
    std::uint64_t size_ = 0, stride_ = 1;
};

}  // namespace tickwell::workbench
