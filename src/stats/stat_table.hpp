#pragma once

#include <functional>
#include <tickwell/stats.hpp>
#include <vector>

#include "ecs/entity_table.hpp"
#include "stats/hud_parts.hpp"
#include "stats/stat_column.hpp"

namespace tickwell::detail {

struct NotedTrigger {
    Identity who;
    StatId stat;
    Bound bound;
};

struct NotedOperation {
    Identity who;
    JournalEntry entry;
    float before;
};

/// Every stat of every entity, and the one path by which a value changes: clamp, store, journal, trigger, die.
class StatTable {
public:
    StatTable(const StatCatalogue& catalogue, const EntityTable& entities, Stirs& stirs, bool journal);

    [[nodiscard]] StatColumn& column(StatId stat) { return columns_[index_of(stat)]; }
    [[nodiscard]] const StatColumn& column(StatId stat) const { return columns_[index_of(stat)]; }
    [[nodiscard]] float value(Slot slot, StatId stat) const { return column(stat).values.get(slot); }
    [[nodiscard]] float base(Slot slot, StatId stat) const { return column(stat).written().values.get(slot); }
    [[nodiscard]] Bounds bounds(Slot slot, StatId stat) const { return column(stat).bounds(slot); }

    /// Performs one of the operations on a value, and returns the result.
    float write(Slot slot, StatId stat, Operation operation, float operand = 0,
                Predictable predictable = Predictable::None);
    /// Gives an attribute the value that its base and modifiers come to.
    void set_value(Slot slot, StatId attribute, float value);
    /// Gives a row new bounds, and clamps it.
    void set_bounds(Slot slot, StatId stat, Bounds bounds);
    /// Stores a value as it is, and as no change: no report, trigger or death follows.
    void set_silently(Slot slot, StatId stat, float value, Bounds bounds);
    void report_as_changed(Slot slot, StatId stat);
    /// What follows a change that a rule has stored: an attribute's value, triggers, death and the journal.
    void follow_pulse(Slot slot, StatId stat, float before);
    /// Whether that must be called for every pulse, and not only for those that reach a bound or a threshold.
    [[nodiscard]] bool follows_every_pulse(StatId stat) const { return journaling_ || column(stat).base; }

    /// Whether the journal or the tracker wants this entity's operations.
    [[nodiscard]] bool recording(Slot slot) const { return journaling_ || (watched && watched->test(slot)); }
    void record(Slot slot, StatId stat, Operation operation, float operand, Predictable predictable, float before,
                std::shared_ptr<const KeyedModifier> modifier = {});

    void note_for_hud(Slot slot, HudParts parts) {
        if (watched && watched->test(slot)) hud_notes.emplace_back(slot, parts);
    }

    /// The stats that are not the same for every entity, or whose rules run, in index order. No other costs anything.
    [[nodiscard]] const std::vector<StatId>& touched() const { return touched_; }
    void touch(StatId stat);
    void release(Slot slot);

    /// Not yet reported.
    std::vector<NotedTrigger> triggers;
    std::vector<NotedOperation> operations, watched_operations;
    std::vector<std::pair<Slot, HudParts>> hud_notes;
    /// The entities that the tracker follows. Null while there is no viewer.
    const Bitset* watched = nullptr;
    std::function<void(Slot)> on_health_at_min;
    /// It brings the attribute's value up to date, and all that is derived from it.
    std::function<void(Slot, StatId)> on_base_change;

private:
    float write_base(Slot slot, StatId attribute, Operation operation, float operand, Predictable predictable);
    void follow_change(Slot slot, StatId stat, float before);
    void store(StatColumn& column, Slot slot, float value, Bounds bounds);

    const EntityTable& entities_;
    std::vector<StatColumn> columns_;
    std::vector<StatId> touched_;
    bool journaling_;
};

/// The value that an operation asks for, before clamping.
inline float wanted_value(Operation operation, float operand, float value, Bounds bounds, const StatType& type) {
    switch (operation) {
        case Operation::Add: return value + operand;
        case Operation::Set: return operand;
        case Operation::Minimize: return bounds.min;
        case Operation::Maximize: return bounds.max;
        case Operation::Reset: return type.reset == ResetType::MaxValue ? bounds.max : type.initial;
        default: return value;
    }
}

}  // namespace tickwell::detail
