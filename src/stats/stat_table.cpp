#include "stats/stat_table.hpp"

#include <algorithm>

namespace tickwell::detail {

StatTable::StatTable(const StatCatalogue& catalogue, const EntityTable& entities, Stirs& stirs, bool journal)
    : entities_(entities), journaling_(journal) {
    columns_.reserve(catalogue.stats.size());
    for (const StatDef& stat : catalogue.stats) columns_.emplace_back(stat, stirs);
}

void StatTable::touch(StatId stat) {
    if (!std::exchange(column(stat).touched, true)) touched_.insert(std::ranges::upper_bound(touched_, stat), stat);
}

[[gnu::always_inline]] inline void StatTable::store(StatColumn& column, Slot slot, float value, Bounds bounds) {
    const StatId stat = column.definition->index;
    if (!column.touched) touch(stat);
    const float before = column.values.get(slot);
    column.put(slot, value, bounds);
    if (value == before) return;
    column.changed.set(slot);
    if (column.has_consequence(before, value, bounds)) follow_change(slot, stat, before);
}

float StatTable::write(Slot slot, StatId stat, Operation operation, float operand, Predictable predictable) {
    StatColumn& rows = column(stat);
    const float before = rows.values.get(slot);
    const Bounds limits = rows.bounds(slot);
    const float after = limits.clamp(wanted_value(operation, operand, before, limits, *rows.definition));
    if (after != before) store(rows, slot, after, limits);
    if (recording(slot) && (after != before || predictable != Predictable::None))
        record(slot, stat, operation, operand, predictable, before);
    return after;
}

void StatTable::set_bounds(Slot slot, StatId stat, Bounds bounds) {
    StatColumn& rows = column(stat);
    if (bounds == rows.bounds(slot)) return;
    rows.put_bounds(slot, bounds);
    store(rows, slot, bounds.clamp(rows.values.get(slot)), bounds);
}

void StatTable::set_silently(Slot slot, StatId stat, float value, Bounds bounds) {
    StatColumn& rows = column(stat);
    if (!rows.touched) touch(stat);
    rows.put_bounds(slot, bounds);
    rows.put(slot, value, bounds);
}

void StatTable::report_as_changed(Slot slot, StatId stat) {
    set_silently(slot, stat, value(slot, stat), bounds(slot, stat));
    column(stat).changed.set(slot);
}

void StatTable::follow_change(Slot slot, StatId stat, float before) {
    const StatColumn& rows = column(stat);
    const float after = rows.values.get(slot);
    const Bounds limits = rows.bounds(slot);
    for (const Bound bound : {Bound::Max, Bound::Min})
        if (rows.fires(bound, before, after, limits)) triggers.push_back({entities_.identity(slot), stat, bound});
    if (rows.kills(after, limits)) on_health_at_min(slot);
}

void StatTable::record(Slot slot, StatId stat, Operation operation, float operand, Predictable predictable,
                       float before, std::shared_ptr<const KeyedModifier> modifier) {
    const auto [min, max] = bounds(slot, stat);
    const NotedOperation noted{
        entities_.identity(slot),
        {{}, stat, operation, predictable, operand, value(slot, stat), min, max, std::move(modifier)},
        before};
    if (journaling_) operations.push_back(noted);
    if (watched && watched->test(slot)) watched_operations.push_back(noted);
}

void StatTable::release(Slot slot) {
    for (const StatId stat : touched_) column(stat).release(slot);
}

}  // namespace tickwell::detail
