#pragma once

#include <list>

#include "core/bits.hpp"
#include "core/numbers.hpp"
#include "stats/definitions.hpp"

namespace tickwell::detail {

struct Bounds {
    float min, max;

    [[nodiscard]] float clamp(float value) const { return positive_zero(std::min(std::max(value, min), max)); }
    [[nodiscard]] float range() const { return saturate(max - min); }
    [[nodiscard]] float percent(float value) const { return min == max ? 0 : saturate(value - min) / range(); }
    friend bool operator==(Bounds, Bounds) = default;
};

/// The entities whose value is within a range: the cached answer to a Stat condition.
struct RangeBits {
    float lowest, highest;
    Bitset inside;

    [[nodiscard]] bool contains(float value) const { return value >= lowest && value <= highest; }
};

/// One stat of every entity. It allocates nothing until some entity's row differs from a new one's.
struct StatColumn {
    explicit StatColumn(const StatDef& stat);

    [[nodiscard, gnu::always_inline]] Bounds bounds(Slot slot) const {
        return modified.test(slot) ? Bounds{mins.get(slot), maxes.get(slot)}
                                   : Bounds{mins.fallback(), maxes.fallback()};
    }
    /// Stores a clamped value, and keeps the bits that follow from it true.
    void put(Slot slot, float value, Bounds limits) {
        values.at(slot) = value;
        below_max.assign(slot, value < limits.max);
        above_min.assign(slot, value > limits.min);
        for (RangeBits& range : ranges) range.inside.assign(slot, range.contains(value));
    }
    void put_bounds(Slot slot, Bounds limits);
    /// The bits of a range, which are kept up to date from now on.
    const Bitset& watch_range(float lowest, float highest);
    /// Allocates what the kernels touch in the first `words` words.
    void cover(std::size_t words);
    void release(Slot slot);

    Column<float> values, mins, maxes;
    /// Rows whose bounds are not the file's. The others never read `mins` and `maxes`.
    Bitset modified;
    /// Whether rules that gain, and rules that drain, are running.
    Bitset below_max, above_min;
    /// Changed since the last report.
    Bitset changed;
    std::list<RangeBits> ranges;
    const StatDef* definition;
    /// Whether a change can fire a trigger or kill.
    bool has_consequences;
    /// Whether it is in StatTable::touched.
    bool touched = false;
};

}  // namespace tickwell::detail
