#include "stats/stat_column.hpp"

namespace tickwell::detail {

StatColumn::StatColumn(const StatDef& stat, float usual_value, Stirs& log)
    : values(usual_value),
      mins(stat.usual_min),
      maxes(stat.usual_max),
      below_max(usual_value < stat.usual_max),
      above_min(usual_value > stat.usual_min),
      stirs(&log),
      definition(&stat) {
    if ((stat.on_min && stat.on_min->at_zero) || (stat.on_max && stat.on_max->at_zero)) add_threshold(0);
}

void StatColumn::add_threshold(float value) {
    // A range that is open on one side has no threshold there.
    if (std::abs(value) > largest_float) return;
    thresholds = {std::min(thresholds.min, value), std::max(thresholds.max, value)};
}

void StatColumn::put_bounds(Slot slot, Bounds limits) {
    const auto put_bound = [&](Column<float>& bounds, float bound) {
        if (bound == bounds.get(slot)) return;
        if (bounds.empty()) covered_words = 0;
        bounds.at(slot) = bound;
    };
    put_bound(mins, limits.min);
    put_bound(maxes, limits.max);
    modified.assign(slot, limits != Bounds{mins.fallback(), maxes.fallback()});
}

void StatColumn::note_flips(Slot slot, float value, Bounds limits) const {
    Readers readers = below_max.test(slot) != (value < limits.max) ? gaining : 0;
    readers |= above_min.test(slot) != (value > limits.min) ? draining : 0;
    for (const RangeBits& range : ranges)
        readers |= range.inside.test(slot) != range.contains(value, limits) ? range.readers : 0;
    stirs->note(slot, readers);
}

RangeBits& StatColumn::watch_range(float lowest, float highest, std::optional<float> share) {
    for (RangeBits& range : ranges)
        if (range.lowest == lowest && range.highest == highest && range.share == share) return range;

    RangeBits& range = ranges.emplace_back(RangeBits{lowest, highest, share});
    covered_words = 0;
    add_threshold(lowest);
    add_threshold(highest);
    range.inside = Bitset{range.contains(values.fallback(), {mins.fallback(), maxes.fallback()})};
    for (Slot slot = 0; slot < values.size(); ++slot)
        range.inside.assign(slot, range.contains(values.get(slot), bounds(slot)));
    return range;
}

StatColumn::Room StatColumn::room_for(const Rule& rule) {
    if (!rule.up_to) return rule.gains() ? Room{&below_max, &gaining} : Room{&above_min, &draining};
    // Each entity's ceiling follows its own bounds, so any value may be a threshold.
    RangeBits& below_ceiling = watch_range(-largest_float, largest_float, rule.up_to);
    return {&below_ceiling.inside, &below_ceiling.readers};
}

void StatColumn::grow(std::size_t words) {
    covered_words = words;
    values.cover(words);
    stirred.cover(words_for(words / Block::max_words + 1));
    if (!mins.empty()) mins.cover(words);
    if (!maxes.empty()) maxes.cover(words);
    for (Bitset* bits : {&modified, &below_max, &above_min}) bits->cover(words);
    changed.cover(words);
    for (RangeBits& range : ranges) range.inside.cover(words);
}

void StatColumn::release(Slot slot) {
    if (modified.test(slot)) put_bounds(slot, {mins.fallback(), maxes.fallback()});
    if (slot < values.size()) put(slot, values.fallback(), {mins.fallback(), maxes.fallback()});
    changed.reset(slot);
    if (base) base->release(slot);
}

}  // namespace tickwell::detail
