#include "stats/modifier_table.hpp"

#include <algorithm>

#include "stats/bound_arithmetic.hpp"

namespace tickwell::detail {
namespace {

auto entry_at(StatId stat, std::string_view key) {
    return [stat, key](const ModifierTable::Entry& entry) { return entry.stat == stat && entry.key == key; };
}

}  // namespace

ModifierTable::ModifierTable(StoreCore& core, StatTable& table, const Setup& setup)
    : core_(core), table_(table), registry_(*setup.data().registry), stacking_(setup.options.stacking) {}

const ModifierTable::Entry* ModifierTable::find(Slot slot, StatId stat, std::string_view key) const {
    return entries_.find(slot, entry_at(stat, key));
}

void ModifierTable::validate(const Modifier& modifier) const {
    require_finite(modifier.amount);
    for (const float argument : modifier.arguments) require_finite(argument);
    if (!modifier.custom.empty() && !registry_.modifiers.contains(modifier.custom))
        throw UsageError("the Registry has no modifier called " + quote(modifier.custom));
}

void ModifierTable::store(Slot slot, StatId stat, std::string_view key, const Modifier& modifier) {
    Entry* entry = entries_.find(slot, entry_at(stat, key));
    if (!entry) {
        entry = &entries_.insert(
            slot, [&](const Entry& other) { return other.stat != stat ? other.stat > stat : other.key > key; });
        entry->stat = stat;
        entry->key = key;
    }
    entry->amount = positive_zero(modifier.amount);
    entry->calculation = modifier.calculation;
    entry->target = modifier.target;
    entry->custom = modifier.custom.empty() ? nullptr : std::make_shared<const Modifier>(modifier);
}

bool ModifierTable::erase(Slot slot, StatId stat, std::string_view key) {
    return entries_.erase_if(slot, entry_at(stat, key));
}

Bounds ModifierTable::compute_bounds(Slot slot, StatId stat) {
    AmountSum on_min{stacking_}, on_max{stacking_};
    bool any_custom = false;
    for (const Entry& entry : entries_.of(slot)) {
        if (entry.stat != stat) continue;
        if (entry.custom)
            any_custom = true;
        else
            (entry.target == Bound::Min ? on_min : on_max).add(entry.calculation, entry.amount);
    }
    const StatDef& definition = *table_.column(stat).definition;
    Bounds bounds{on_min.apply(definition.min), on_max.apply(definition.max)};
    if (any_custom) apply_custom(slot, stat, bounds);
    return {std::min(bounds.min, bounds.max), bounds.max};
}

void ModifierTable::apply_custom(Slot slot, StatId stat, Bounds& bounds) {
    const auto locked = core_.lock(StoreCore::Lock::Everything);
    for (const Entry& entry : entries_.of(slot)) {
        if (entry.stat != stat || !entry.custom) continue;
        // A save may hold a modifier whose plug-in is gone. It is kept, and does nothing.
        const auto type = registry_.modifiers.find(entry.custom->custom);
        if (type == registry_.modifiers.end()) continue;
        float& bound = entry.target == Bound::Min ? bounds.min : bounds.max;
        if (const float result = type->second(bound, entry.custom->arguments); !std::isnan(result))
            bound = positive_zero(saturate(result));
    }
}

void ModifierTable::update_bounds(Slot slot, StatId stat) {
    if (unsettled_)
        unsettled_->emplace_back(slot, stat);
    else
        table_.set_bounds(slot, stat, compute_bounds(slot, stat));
}

void ModifierTable::put_unsettled(Slot slot, StatId stat, float value) {
    const Bounds bounds = table_.bounds(slot, stat);
    table_.set_silently(slot, stat, positive_zero(value), bounds);
    if (bounds.clamp(value) != value) update_bounds(slot, stat);
}

void ModifierTable::clamp_once_after(const std::function<void()>& restore) {
    std::vector<std::pair<Slot, StatId>> rows;
    {
        const Scoped noting{unsettled_, &rows};
        restore();
    }
    for (const auto& [slot, stat] : rows) {
        update_bounds(slot, stat);
        table_.write(slot, stat, Operation::Set, table_.value(slot, stat));
    }
}

void ModifierTable::record(Slot slot, StatId stat, std::string_view key, const Modifier* modifier,
                           Predictable predictable) {
    if (!table_.recording(slot) || unsettled_) return;
    table_.record(
        slot, stat, modifier ? Operation::PutModifier : Operation::RemoveModifier, 0, predictable, 0,
        std::make_shared<const KeyedModifier>(KeyedModifier{std::string{key}, modifier ? *modifier : Modifier{}}));
}

void ModifierTable::put(Slot slot, StatId stat, std::string_view key, const Modifier& modifier,
                        Predictable predictable) {
    store(slot, stat, key, modifier);
    update_bounds(slot, stat);
    record(slot, stat, key, &modifier, predictable);
}

bool ModifierTable::remove(Slot slot, StatId stat, std::string_view key, Predictable predictable) {
    if (!erase(slot, stat, key)) return false;
    update_bounds(slot, stat);
    record(slot, stat, key, nullptr, predictable);
    return true;
}

void ModifierTable::edit(Slot slot, std::span<const Edit> edits) {
    edited_stats_.clear();
    for (const auto& [stat, key, modifier] : edits) {
        if (modifier)
            store(slot, stat, key, *modifier);
        else
            erase(slot, stat, key);
        edited_stats_.push_back(stat);
    }
    std::ranges::sort(edited_stats_);
    edited_stats_.erase(std::ranges::unique(edited_stats_).begin(), edited_stats_.end());
    for (const StatId stat : edited_stats_) update_bounds(slot, stat);
    for (const auto& [stat, key, modifier] : edits)
        record(slot, stat, key, modifier ? &*modifier : nullptr, Predictable::None);
}

}  // namespace tickwell::detail
