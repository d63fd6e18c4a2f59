#include "stats/stat_table.hpp"

#include <algorithm>

namespace tickwell::detail {

StatTable::StatTable(const StatCatalogue& catalogue, const EntityTable& entities, Stirs& stirs, bool journal)
    : entities_(entities), journaling_(journal) {
    columns_.reserve(catalogue.stats.size());
    for (const StatDef& stat : catalogue.stats) {
        StatColumn& column = columns_.emplace_back(stat, stat.usual_value, stirs);
        if (stat.is_attribute)
            column.base = std::make_unique<StatColumn>(stat, Bounds{stat.min, stat.max}.clamp(stat.initial), stirs);
    }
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
    if (rows.base) [[unlikely]]
        return write_base(slot, stat, operation, operand, predictable);
    const float before = rows.values.get(slot);
    const Bounds limits = rows.bounds(slot);
    const float after = limits.clamp(wanted_value(operation, operand, before, limits, *rows.definition));
    if (after != before) store(rows, slot, after, limits);
    if (recording(slot) && (after != before || predictable != Predictable::None))
        record(slot, stat, operation, operand, predictable, before);
    return after;
}

float StatTable::write_base(Slot slot, StatId attribute, Operation operation, float operand, Predictable predictable) {
    StatColumn& bases = column(attribute).written();
    const float value_before = value(slot, attribute), before = bases.values.get(slot);
    const Bounds limits = bases.bounds(slot);
    const float after = limits.clamp(wanted_value(operation, operand, before, limits, *bases.definition));
    if (after != before) {
        touch(attribute);
        bases.put(slot, after, limits);
        on_base_change(slot, attribute);
    }
    if (recording(slot) && (after != before || predictable != Predictable::None))
        record(slot, attribute, operation, operand, predictable, value_before);
    return value(slot, attribute);
}

void StatTable::set_value(Slot slot, StatId attribute, float value) {
    store(column(attribute), slot, value, bounds(slot, attribute));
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

void StatTable::follow_pulse(Slot slot, StatId stat, float before) {
    if (column(stat).base)
        on_base_change(slot, stat);
    else
        follow_change(slot, stat, before);
    if (journaling_) record(slot, stat, Operation::Set, base(slot, stat), Predictable::None, before);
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
