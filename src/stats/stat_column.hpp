#pragma once

#include <list>

#include "core/numbers.hpp"
#include "stats/definitions.hpp"
#include "stats/pending_rows.hpp"
#include "stats/stirs.hpp"

namespace tickwell::detail {

struct Bounds {
    float min, max;

    [[nodiscard]] float clamp(float value) const { return positive_zero(std::min(std::max(value, min), max)); }
    [[nodiscard]] float range() const { return saturate(max - min); }
    [[nodiscard]] float percent(float value) const { return min == max ? 0 : saturate(value - min) / range(); }
    /// The value that lies this share of the range above min.
    [[nodiscard]] float at_share(float share) const { return saturate(min + share * range()); }
    friend bool operator==(Bounds, Bounds) = default;
};

/// The entities whose value is within a range: the cached answer to a Stat condition, or to a rule's UpTo.
struct RangeBits {
    float lowest, highest;
    /// If there is one, the range is all that lies below this share of each entity's own bounds.
    std::optional<float> share{};
    Bitset inside{};
    Readers readers = 0;

    [[nodiscard]] bool contains(float value, Bounds limits) const {
        return share ? value < limits.at_share(*share) : value >= lowest && value <= highest;
    }
};

/// One stat of every entity. It allocates nothing until some entity's row differs from a new one's.
struct StatColumn {
    StatColumn(const StatDef& stat, float usual_value, Stirs& log);

    /// The column that writes and rules change.
    [[nodiscard]] StatColumn& written() { return base ? *base : *this; }
    [[nodiscard]] const StatColumn& written() const { return base ? *base : *this; }

    [[nodiscard, gnu::always_inline]] Bounds bounds(Slot slot) const {
        return modified.test(slot) ? Bounds{mins.get(slot), maxes.get(slot)}
                                   : Bounds{mins.fallback(), maxes.fallback()};
    }
    /// Stores a clamped value, and keeps the bits that follow from it true.
    [[gnu::always_inline]] void put(Slot slot, float value, Bounds limits) {
        values.at(slot) = value;
        stirred.at(slot / Block::max_slots) = 1;
        if (stirs->is_on) [[unlikely]]
            note_flips(slot, value, limits);
        below_max.assign(slot, value < limits.max);
        above_min.assign(slot, value > limits.min);
        for (RangeBits& range : ranges) range.inside.assign(slot, range.contains(value, limits));
    }
    /// Tells sparse blocks which of those bits `put` is about to flip.
    void note_flips(Slot slot, float value, Bounds limits) const;
    void put_bounds(Slot slot, Bounds limits);
    /// Whether a change from `before` to `after` fires the trigger of that bound, if the stat has one.
    [[nodiscard]] bool fires(Bound bound, float before, float after, Bounds limits) const {
        const auto& trigger = definition->trigger(bound);
        if (!trigger) return false;
        if (bound == Bound::Max)
            return trigger->at_zero && limits.max > 0 ? before < 0 && after >= 0 : after == limits.max;
        return trigger->at_zero && limits.min < 0 ? before > 0 && after < 0 : after == limits.min;
    }
    [[nodiscard]] bool kills(float after, Bounds limits) const { return definition->is_life && after == limits.min; }
    [[nodiscard]] bool has_consequence(float before, float after, Bounds limits) const {
        return kills(after, limits) || fires(Bound::Max, before, after, limits) ||
               fires(Bound::Min, before, after, limits);
    }
    void fetch(Slot slot) const {
        values.fetch(slot);
        maxes.fetch(slot);
        for (const Bitset* bits : {&modified, &below_max, &above_min}) bits->fetch(slot);
        changed.fetch(slot);
        for (const RangeBits& range : ranges) range.inside.fetch(slot);
    }
    void fetch_for_pulse(Slot slot) const {
        values.fetch(slot);
        changed.fetch(slot);
        if (!mins.empty() || !maxes.empty()) modified.fetch(slot);
    }
    /// The bits of a range, which are kept up to date from now on.
    RangeBits& watch_range(float lowest, float highest, std::optional<float> share = {});

    /// The rows that a rule has not yet brought as far as it goes, and the rules that read those bits.
    struct Room {
        const Bitset* rows;
        Readers* readers;
    };
    Room room_for(const Rule& rule);
    /// Allocates what the kernels touch in the first `words` words.
    void cover(std::size_t words) {
        if (words > covered_words) grow(words);
    }
    void grow(std::size_t words);
    void release(Slot slot);
    void add_threshold(float value);

    Column<float> values, mins, maxes;
    /// Rows whose bounds are not a new entity's. The others never read `mins` and `maxes`.
    Bitset modified;
    /// Whether rules that gain, and rules that drain, are running.
    Bitset below_max, above_min;
    /// For each block, whether those two may have changed since the last regeneration pass.
    Column<std::uint8_t> stirred;
    /// The same for sparse blocks, and the rules that read each of the two.
    Stirs* stirs;
    Readers gaining = 0, draining = 0;
    /// Changed since the last report.
    PendingRows changed;
    std::list<RangeBits> ranges;
    /// Spans every value but the bounds at which a range begins or ends, or a trigger fires. Inverted if there is none.
    Bounds thresholds{largest_float, -largest_float};
    const StatDef* definition;
    /// An attribute's base has a column of its own, so that its rules run as any others do. Null for other stats.
    std::unique_ptr<StatColumn> base;
    /// 0 once there is a new part to allocate.
    std::size_t covered_words = 0;

    /// Whether it is in StatTable::touched.
    bool touched = false;
};

}  // namespace tickwell::detail
