#include "stats/modifier_table.hpp"

#include <algorithm>

namespace tickwell::detail {

ModifierTable::ModifierTable(StoreCore& core, StatTable& table, const Setup& setup)
    : core_(core),
      catalogue_(setup.data().catalogue<StatCatalogue>()),
      table_(table),
      registry_(*setup.data().registry),
      stacking_(setup.options.stacking) {
    table.on_base_change = [this](Slot slot, StatId stat) { update(slot, stat); };
}

ModifierTable::Place ModifierTable::locate(Slot slot, StatId stat, std::string_view key) const {
    Place place;
    if (const auto index = indices_.empty() ? indices_.end() : indices_.find(slot); index != indices_.end()) {
        const auto& positions = index->second.positions;
        const auto at_or_after = positions.lower_bound({stat, std::string{key}});
        if (at_or_after != positions.begin()) place.previous = std::prev(at_or_after)->second;
    }
    for (Position next = entries_.after(slot, place.previous); next != none; next = entries_.after(slot, next)) {
        const Entry& entry = entries_.at(next);
        const auto order = entry.stat == stat ? entry.key <=> key : entry.stat <=> stat;
        if (std::is_eq(order)) place.found = next;
        if (std::is_gteq(order)) break;
        place.previous = next;
        ++place.walked;
    }
    return place;
}

ModifierTable::Index* ModifierTable::index_of(Slot slot) {
    if (indices_.empty()) return nullptr;
    const auto found = indices_.find(slot);
    return found == indices_.end() ? nullptr : &found->second;
}

void ModifierTable::build_index(Slot slot) {
    auto& positions = indices_[slot].positions;
    for (Position next = entries_.after(slot, none); next != none; next = entries_.after(slot, next))
        positions.emplace(std::pair{entries_.at(next).stat, entries_.at(next).key}, next);
}

void ModifierTable::update_index(Slot slot, Index& index, Position stored, bool is_new) {
    const Entry& entry = entries_.at(stored);
    index.positions.try_emplace({entry.stat, entry.key}, stored);
    const auto total = index.totals.find(entry.stat);
    if (total == index.totals.end()) return;
    const Position next = entries_.after(slot, stored);
    const bool comes_last = next == none || entries_.at(next).stat != entry.stat;
    if (is_new && comes_last && !entry.custom)
        total->second.rule.add(entry.target, entry.calculation, entry.amount);
    else
        index.totals.erase(total);
}

const ModifierTable::Entry* ModifierTable::find(Slot slot, StatId stat, std::string_view key) const {
    const Position found = locate(slot, stat, key).found;
    return found == none ? nullptr : &entries_.at(found);
}

void ModifierTable::validate(const Modifier& modifier) const {
    require_finite(modifier.amount);
    for (const float argument : modifier.arguments) require_finite(argument);
    if (!modifier.custom.empty() && !registry_.modifiers.contains(modifier.custom))
        throw UsageError("the Registry has no modifier called " + quote(modifier.custom));
}

void ModifierTable::store(Slot slot, StatId stat, std::string_view key, const Modifier& modifier) {
    constexpr std::size_t longest_walk = 64;
    const Place place = locate(slot, stat, key);
    const bool is_new = place.found == none;
    const Position position = is_new ? entries_.insert_after(slot, place.previous) : place.found;
    Entry& entry = entries_.at(position);
    entry.stat = stat;
    if (is_new) entry.key = key;
    entry.amount = positive_zero(modifier.amount);
    entry.calculation = modifier.calculation;
    entry.target = modifier.target;
    entry.custom = modifier.custom.empty() ? nullptr : std::make_shared<const Modifier>(modifier);
    if (Index* index = index_of(slot))
        update_index(slot, *index, position, is_new);
    else if (place.walked > longest_walk)
        build_index(slot);
}

bool ModifierTable::erase(Slot slot, StatId stat, std::string_view key) {
    const Place place = locate(slot, stat, key);
    if (place.found == none) return false;
    if (Index* index = index_of(slot)) {
        index->positions.erase({stat, std::string{key}});
        index->totals.erase(stat);
    }
    entries_.erase_after(slot, place.previous);
    return true;
}

inline ModifierTable::Total ModifierTable::sum_after(Slot slot, StatId stat, Position previous) const {
    Total sum{BoundRule{stacking_}};
    for (Position next = entries_.after(slot, previous); next != none && entries_.at(next).stat <= stat;
         next = entries_.after(slot, next)) {
        const Entry& entry = entries_.at(next);
        if (entry.stat != stat) continue;
        if (entry.custom)
            sum.any_custom = true;
        else
            sum.rule.add(entry.target, entry.calculation, entry.amount);
    }
    return sum;
}

const ModifierTable::Total& ModifierTable::total(Slot slot, StatId stat, Index& index) const {
    if (const auto known = index.totals.find(stat); known != index.totals.end()) return known->second;
    return index.totals.emplace(stat, sum_after(slot, stat, locate(slot, stat, "").previous)).first->second;
}

Bounds ModifierTable::compute_bounds(Slot slot, StatId stat) {
    Index* const index = index_of(slot);
    const Total sum = index ? total(slot, stat, *index) : sum_after(slot, stat, none);
    const StatDef& definition = catalogue_[stat];
    Bounds unmodified{definition.min, definition.max};
    if (!definition.derived.empty()) unmodified.max = saturate(unmodified.max + derived_amount(slot, definition));
    return sum.rule.bounds(unmodified, [&](Bounds& bounds) {
        if (sum.any_custom) apply_custom(slot, stat, bounds);
    });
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

void ModifierTable::update(Slot slot, StatId stat) {
    if (unsettled_) {
        unsettled_->emplace_back(slot, stat);
    } else if (catalogue_.has_attributes) {
        outdate(slot, stat);
        update_outdated();
    } else {
        table_.set_bounds(slot, stat, compute_bounds(slot, stat));
    }
}

void ModifierTable::put_unsettled(Slot slot, StatId stat, float value) {
    const Bounds bounds = table_.bounds(slot, stat);
    if (StatColumn* bases = table_.column(stat).base.get()) {
        bases->put(slot, bounds.clamp(value), bounds);
        return update(slot, stat);
    }
    table_.set_silently(slot, stat, positive_zero(value), bounds);
    if (bounds.clamp(value) != value) update(slot, stat);
}

void ModifierTable::clamp_once_after(const std::function<void()>& restore) {
    std::vector<std::pair<Slot, StatId>> rows;
    {
        const Scoped noting{unsettled_, &rows};
        restore();
    }
    rows.erase(std::ranges::unique(rows).begin(), rows.end());
    if (catalogue_.has_attributes) settle_attributes(rows);
    for (const auto& [slot, stat] : rows) {
        table_.set_bounds(slot, stat, compute_bounds(slot, stat));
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
    update(slot, stat);
    record(slot, stat, key, &modifier, predictable);
}

bool ModifierTable::remove(Slot slot, StatId stat, std::string_view key, Predictable predictable) {
    if (!erase(slot, stat, key)) return false;
    update(slot, stat);
    record(slot, stat, key, nullptr, predictable);
    return true;
}

void ModifierTable::edit(Slot slot, std::span<const Edit> edits, std::span<const std::size_t> order) {
    edited_stats_.clear();
    for (const std::size_t position : order) {
        const auto& [stat, key, modifier] = edits[position];
        if (modifier)
            store(slot, stat, key, *modifier);
        else
            erase(slot, stat, key);
        edited_stats_.push_back(stat);
    }
    std::ranges::sort(edited_stats_);
    edited_stats_.erase(std::ranges::unique(edited_stats_).begin(), edited_stats_.end());
    if (catalogue_.has_attributes && !unsettled_) {
        for (const StatId stat : edited_stats_) outdate(slot, stat);
        update_outdated();
    } else {
        for (const StatId stat : edited_stats_) update(slot, stat);
    }
    for (const std::size_t position : order) {
        const auto& [stat, key, modifier] = edits[position];
        record(slot, stat, key, modifier ? &*modifier : nullptr, Predictable::None);
    }
}

}  // namespace tickwell::detail
