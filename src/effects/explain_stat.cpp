#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <tickwell/explain.hpp>

#include "effects/effects_module.hpp"

namespace tickwell {
namespace detail {
namespace {

void collect_expiries(const StatsModule& stats, const Test& test, Slot slot, std::vector<Duration>& times) {
    if (test.kind == Test::Kind::Recent)
        times.push_back(stats.facts.time_of(slot, test.stamp) + stats.conditions.delay_of(test));
    for (const Test& part : test.parts) collect_expiries(stats, part, slot, times);
}

/// Only timed conditions change by themselves, each at one moment.
std::optional<Duration> time_until_it_holds(const StatsModule& stats, const Test& test, Slot slot) {
    std::vector<Duration> times{stats.now};
    collect_expiries(stats, test, slot, times);
    std::ranges::sort(times);
    for (const Duration time : times)
        if (time >= stats.now && stats.conditions.holds_at(test, slot, time)) return time - stats.now;
    return std::nullopt;
}

/// In whole ticks, since a rule is due in the first tick that takes its countdown below 0.
Duration time_until_pulse(Duration countdown, Duration interval, Duration blocked_for, Duration dt) {
    const std::int64_t first_free_tick = std::max<std::int64_t>(1, (blocked_for + dt - Duration{1}) / dt);
    const Duration lost = (first_free_tick - 1) * dt;
    if (interval <= dt) return first_free_tick * dt;
    if (countdown < lost) countdown += (lost - countdown + interval - Duration{1}) / interval * interval;
    return std::max(first_free_tick, countdown / dt + 1) * dt;
}

Cause blocker(const Test& condition) {
    Cause cause{brief(*condition.source), condition.source->span.location()};
    for (const Doubt& doubt : condition.doubts)
        if (cause.stand_in.empty()) cause.stand_in = doubt.flag;
    return cause;
}

void explain_rules(const StatsModule& stats, Slot slot, StatId stat, const RuleSet* set, const std::vector<Rule>& rules,
                   StatExplanation& result) {
    const auto& time = stats.core.module<TimeModule>();
    const Bounds bounds = stats.table.bounds(slot, stat);
    const float value = stats.table.base(slot, stat);
    const RuleGroup* group = stats.regeneration.find(stat, set);
    for (std::size_t index = 0; index < rules.size(); ++index) {
        const Rule& rule = rules[index];
        RuleExplanation explained{rule.source->span.location(), set ? set->id : "", rule.interval,
                                  rule.percentage ? saturate(rule.amount * bounds.range()) : rule.amount,
                                  rule.gains() ? value >= bounds.max : value <= bounds.min};
        if (rule.up_to) {
            explained.ceiling = bounds.at_share(*rule.up_to);
            explained.paused = value >= *explained.ceiling;
        }
        for (const RateModifier& rate : rule.rates)
            if (stats.conditions.holds(rate.conditions, slot))
                explained.pulse = saturate(explained.pulse * rate.factor);
        for (const Test& condition : rule.conditions.parts)
            if (!stats.conditions.holds(condition, slot)) explained.blockers.push_back(blocker(condition));
        const std::optional<Duration> wait = time_until_it_holds(stats, rule.conditions, slot);
        if (!explained.blockers.empty()) explained.blocked_for = wait;
        const Duration countdown =
            group ? group->timers[group->rules[index].timer].countdowns.time_left(slot) : Duration::zero();
        if (wait && !explained.paused)
            explained.next_pulse =
                time_until_pulse(countdown, rule.interval, *wait, dilate(time.tick_length, time.dilation()));
        result.rules.push_back(std::move(explained));
    }
}

/// ", with 3 stacks and scale 2", or nothing for a plain instance.
std::string strength_text(const ActiveEffects::Instance& instance) {
    std::vector<std::string> parts;
    if (instance.stacks > 1) parts.push_back(fmt::format("{} stacks", instance.stacks));
    if (instance.scale != 1) parts.push_back(fmt::format("scale {}", instance.scale));
    return parts.empty() ? "" : fmt::format(", with {}", fmt::join(parts, " and "));
}

std::vector<Cause> pulsing_effects(const EffectsModule& module, Slot slot, StatId stat) {
    std::vector<Cause> causes;
    for (const auto& instance : module.effects.of(slot)) {
        const EffectDef& effect = module.catalogue.effects[instance.effect];
        if (effect.cooldown == Duration::zero() && instance.started) continue;
        const std::string when =
            effect.cooldown == Duration::zero() ? "once" : fmt::format("every {:g} s", to_seconds(effect.cooldown));
        const auto add = [&](float amount) {
            causes.push_back(
                {fmt::format("{:+} {} from the effect {}{}", amount, when, quote(effect.id), strength_text(instance)),
                 effect.source->span.location()});
        };
        if (effect.damage && stat == module.stats.catalogue.life)
            add(-std::round(saturate(*effect.damage * instance.strength())));
        for (const auto& [changed, amount] : effect.changes) {
            const float change = effect.percent ? percent_of(amount, module.stats.table.bounds(slot, stat)) : amount;
            if (changed == stat) add(saturate(change * instance.strength()));
        }
    }
    return causes;
}

std::vector<Cause> sources_of(const EffectsModule& module, Slot slot, const ModifierTable::Entry& entry) {
    std::vector<Cause> sources;
    const auto add = [&](std::string_view noun, std::string_view id, const std::vector<StatModifier>& modifiers,
                         const Json* source, const std::string& strength = "") {
        for (const StatModifier& modifier : modifiers)
            if (modifier.stat == entry.stat && modifier.calculation == entry.calculation &&
                (entry.key[0] != '*' || (modifier.amount == entry.amount && sources.empty())))
                sources.push_back({fmt::format("{} from the {} {}{}", modifier.amount, noun, quote(id), strength),
                                   source->span.location()});
    };
    if (effect_keys.has(entry.key))
        for (const auto& instance : module.effects.of(slot)) {
            const EffectDef& effect = module.catalogue.effects[instance.effect];
            add("effect", effect.id, effect.modifiers, effect.source, strength_text(instance));
        }
    for (const Equipment::Piece& piece : module.gear.equipment.of(slot)) {
        const bool gives =
            is_hand(piece.place) ? entry.key.starts_with(key_prefix(piece.place)) : armor_keys.has(entry.key);
        if (piece.item && gives)
            add(piece.broken ? "broken item" : "item", module.gear.equipment.names()[piece.name],
                piece.item->in(piece.place).modifiers, piece.item->source);
    }
    return sources;
}

}  // namespace
}  // namespace detail

StatExplanation explain_stat(const Store& store, Entity entity, StatId stat) {
    const auto& module = detail::StoreCore::of(store).module<detail::EffectsModule>();
    const detail::StatsModule& stats = module.stats;
    const detail::Slot slot = module.core.slot_to_write(entity);
    const detail::StatDef& definition = stats.catalogue[stats.checked(stat)];
    StatExplanation result{definition.source->span.location()};
    result.effects = detail::pulsing_effects(module, slot, stat);
    result.shielded = stats.facts.has(slot, detail::Mark::Invulnerable) && !definition.ignore_invulnerability;
    for (const auto& entry : stats.modifiers.of(slot))
        if (entry.stat == stat)
            result.modifiers.push_back({{entry.key, entry.modifier()}, detail::sources_of(module, slot, entry)});
    for (const auto& [attribute, amount, source] : definition.derived) {
        const float points = stats.table.value(slot, attribute);
        result.derived.push_back({fmt::format("{:+} derived from {}: {} x {}", detail::saturate(amount * points),
                                              stats.catalogue[attribute].id, amount, points),
                                  source->span.location()});
    }
    detail::explain_rules(stats, slot, stat, nullptr, definition.rules, result);
    for (const auto& piece : module.gear.equipment.of(slot)) {
        const detail::RuleSet* set = module.gear.equipment.worn_rules(piece);
        if (!set) continue;
        for (const auto& [ruled, rules] : set->rules)
            if (ruled == stat) detail::explain_rules(stats, slot, stat, set, rules, result);
    }
    return result;
}

}  // namespace tickwell
