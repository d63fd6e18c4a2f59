// The part of the ModifierTable that keeps attributes, and what is derived from them, up to date.
//
// One change can reach a stat by several ways: a belt may add to Vitality, and to the Vigour that is derived from it.
// Updating as each arrives would clamp Vigour to a max that lasts for no time. So outdated rows wait in a heap, and are
// taken in order of depth. Each is then worked out once, after all that it is derived from.
#include <algorithm>

#include "stats/modifier_table.hpp"

namespace tickwell::detail {

float ModifierTable::derived_amount(Slot slot, const StatDef& stat) const {
    return sum_derived(stat, [&](StatId attribute) { return table_.value(slot, attribute); });
}

float ModifierTable::compute_value(Slot slot, const StatDef& attribute) {
    const auto is_static = [&](const Entry& entry, Calculation calculation) {
        return entry.stat == attribute.index && entry.target == Bound::Max && !entry.custom &&
               entry.calculation == calculation;
    };
    float added = derived_amount(slot, attribute);
    bool any_custom = false;
    for (const Entry& entry : entries_.of(slot)) {
        if (is_static(entry, Calculation::Additive)) added = saturate(added + entry.amount);
        any_custom = any_custom || entry.custom;
    }

    float value = saturate(table_.base(slot, attribute.index) + added);
    for (const Entry& entry : entries_.of(slot))
        if (is_static(entry, Calculation::Multiplicative)) value = saturate(value * entry.amount);

    Bounds customized{attribute.min, value};
    if (any_custom) apply_custom(slot, attribute.index, customized);
    return Bounds{attribute.min, attribute.max}.clamp(customized.max);
}

void ModifierTable::outdate(Slot slot, StatId stat) {
    outdated_.push_back({catalogue_[stat].depth, stat, slot});
    std::ranges::push_heap(outdated_, std::greater{});
}

ModifierTable::Outdated ModifierTable::take_outdated() {
    const Outdated first = outdated_.front();
    while (!outdated_.empty() && outdated_.front() == first) {
        std::ranges::pop_heap(outdated_, std::greater{});
        outdated_.pop_back();
    }
    return first;
}

void ModifierTable::update_outdated() {
    while (!outdated_.empty()) {
        const auto [depth, id, slot] = take_outdated();
        const StatDef& stat = catalogue_[id];
        if (!stat.is_attribute) {
            update_derived_bounds(slot, stat);
        } else if (const float value = compute_value(slot, stat); value != table_.value(slot, id)) {
            table_.set_value(slot, id, value);
            for (const StatId dependent : stat.dependents) outdate(slot, dependent);
        }
    }
}

void ModifierTable::update_derived_bounds(Slot slot, const StatDef& stat) {
    const Bounds bounds = compute_bounds(slot, stat.index);
    if (bounds == table_.bounds(slot, stat.index)) return;
    table_.set_bounds(slot, stat.index, bounds);
    if (stat.derived.empty() || !table_.recording(slot)) return;
    const Modifier derived{derived_amount(slot, stat)};
    record(slot, stat.index, derived_key, &derived, Predictable::None);
}

void ModifierTable::settle_attributes(std::vector<std::pair<Slot, StatId>>& rows) {
    for (const auto& [slot, stat] : std::exchange(rows, {})) outdate(slot, stat);
    while (!outdated_.empty()) {
        const auto [depth, id, slot] = take_outdated();
        const StatDef& stat = catalogue_[id];
        if (!stat.is_attribute) {
            rows.emplace_back(slot, id);
            continue;
        }
        table_.set_silently(slot, id, compute_value(slot, stat), table_.bounds(slot, id));
        for (const StatId dependent : stat.dependents) outdate(slot, dependent);
    }
}

}  // namespace tickwell::detail
