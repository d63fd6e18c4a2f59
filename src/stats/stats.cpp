#include <fmt/format.h>

#include <tickwell/stats.hpp>

#include "save/recorded_calls.hpp"
#include "stats/stats_module.hpp"

namespace tickwell {

using detail::StatsModule;
using detail::to_read;
using detail::to_write;

namespace {

float write_stat(const detail::ModuleCell* cell, Entity entity, StatId stat, Operation operation, float operand,
                 Predictable predictable) {
    const auto [stats, slot] = to_write<StatsModule>(cell, entity);
    return stats.table.write(slot, stats.checked(stat), operation, detail::require_finite(operand), predictable);
}

detail::Bounds bounds_of(const detail::ModuleCell* cell, Entity entity, StatId stat) {
    const auto [stats, slot] = to_read<StatsModule>(cell, entity);
    return stats.table.bounds(slot, stats.checked(stat));
}

}  // namespace

Stats::Stats(Store& store, Entity entity) : Stats(&detail::StoreCore::of(store).cell<StatsModule>(), entity) {}

float Stats::get(StatId stat) const {
    const auto [stats, slot] = to_read<StatsModule>(module_, entity_);
    return stats.table.value(slot, stats.checked(stat));
}

float Stats::base(StatId stat) const {
    const auto [stats, slot] = to_read<StatsModule>(module_, entity_);
    return stats.table.base(slot, stats.checked(stat));
}

float Stats::min(StatId stat) const { return bounds_of(module_, entity_, stat).min; }
float Stats::max(StatId stat) const { return bounds_of(module_, entity_, stat).max; }
float Stats::percent(StatId stat) const { return bounds_of(module_, entity_, stat).percent(get(stat)); }

float Stats::set(StatId stat, float value, Predictable predictable) {
    if (is_recorded(module_)) return recorded<&Stats::set>(module_, *this, entity_, stat, value, predictable);
    return write_stat(module_, entity_, stat, Operation::Set, value, predictable);
}

float Stats::add(StatId stat, float amount, Predictable predictable) {
    if (is_recorded(module_)) return recorded<&Stats::add>(module_, *this, entity_, stat, amount, predictable);
    return write_stat(module_, entity_, stat, Operation::Add, amount, predictable);
}

float Stats::subtract(StatId stat, float amount, Predictable predictable) { return add(stat, -amount, predictable); }

float Stats::minimize(StatId stat, Predictable predictable) {
    if (is_recorded(module_)) return recorded<&Stats::minimize>(module_, *this, entity_, stat, predictable);
    return write_stat(module_, entity_, stat, Operation::Minimize, 0, predictable);
}

float Stats::maximize(StatId stat, Predictable predictable) {
    if (is_recorded(module_)) return recorded<&Stats::maximize>(module_, *this, entity_, stat, predictable);
    return write_stat(module_, entity_, stat, Operation::Maximize, 0, predictable);
}

float Stats::reset(StatId stat, Predictable predictable) {
    if (is_recorded(module_)) return recorded<&Stats::reset>(module_, *this, entity_, stat, predictable);
    return write_stat(module_, entity_, stat, Operation::Reset, 0, predictable);
}

void Stats::put_modifier(StatId stat, std::string_view key, const Modifier& modifier, Predictable predictable) {
    if (is_recorded(module_))
        return recorded<&Stats::put_modifier>(module_, *this, entity_, stat, key, modifier, predictable);
    const auto [stats, slot] = to_write<StatsModule>(module_, entity_);
    stats.modifiers.validate(modifier);
    const detail::StatDef& definition = stats.catalogue[stats.checked(stat)];
    if (!definition.is_attribute || modifier.target != Bound::Min)
        return stats.modifiers.put(slot, stat, key, modifier, predictable);
    const std::string message =
        fmt::format("the modifier {} on the Min of {} is ignored, since an attribute's bounds never move",
                    detail::quote(key), detail::quote(definition.id));
    stats.core.warn(slot, definition.source->span.diagnostic(Severity::Warning, "ignored-value", message));
}

bool Stats::remove_modifier(StatId stat, std::string_view key, Predictable predictable) {
    if (is_recorded(module_)) return recorded<&Stats::remove_modifier>(module_, *this, entity_, stat, key, predictable);
    const auto [stats, slot] = to_write<StatsModule>(module_, entity_);
    return stats.modifiers.remove(slot, stats.checked(stat), key, predictable);
}

std::optional<Modifier> Stats::modifier(StatId stat, std::string_view key) const {
    const auto [stats, slot] = to_read<StatsModule>(module_, entity_);
    const auto* entry = stats.modifiers.find(slot, stats.checked(stat), key);
    return entry ? std::optional{entry->modifier()} : std::nullopt;
}

std::vector<KeyedModifier> Stats::modifiers(StatId stat) const {
    const auto [stats, slot] = to_read<StatsModule>(module_, entity_);
    const StatId wanted = stats.checked(stat);
    std::vector<KeyedModifier> found;
    for (const auto& entry : stats.modifiers.of(slot))
        if (entry.stat == wanted) found.push_back({entry.key, entry.modifier()});
    return found;
}

}  // namespace tickwell
