// docs/reference/stats.md, as plainly as it can be written: one struct per entity, and nothing cached.
#pragma once

#include <cmath>
#include <set>

#include "stats/model_pack.hpp"

namespace tickwell::test::model {

using Flicks = std::int64_t;
inline Flicks flicks(double seconds) { return std::llround(seconds * 705'600'000); }

struct Rules {
    const RandomPack& pack;
    bool product;
    Flicks now = 0;
};

struct Being {
    struct Value {
        float value, min, max;
        std::vector<Flicks> countdowns;
        std::map<std::string, Modifier> modifiers{};
    };
    struct Active {
        std::size_t effect;
        bool infinite;
        Flicks left, clock = 0;
        bool pulsed = false;
    };
    struct Worn {
        std::size_t item;
        bool broken;
        Flicks countdown = 0;
    };
    using Fired = std::pair<std::size_t, Bound>;

    Being(const Rules& world, bool is_even) : rules(&world), pack(&world.pack), even(is_even) {
        for (const Stat& stat : pack->stats)
            stats.push_back({std::clamp(stat.initial, stat.min, stat.max), stat.min, stat.max,
                             std::vector<Flicks>(stat.rules.size())});
    }

    [[nodiscard]] bool shielded(std::size_t stat) const {
        return !pack->stats[stat].ignores_invulnerability &&
               (invulnerable || std::ranges::any_of(effects, [&](const Active& active) {
                    return pack->effects[active.effect].invulnerable;
                }));
    }

    [[nodiscard]] bool holds(const Condition& test) const {
        const float value = stats[test.subject].value;
        const auto one = [this](const Condition& part) { return holds(part); };
        const auto passed = [&](std::optional<Flicks> stamp) {
            return !stamp || rules->now - *stamp >= flicks(test.delay);
        };
        const std::string &type = test.type, &how = test.comparison;
        if (type == "Alive") return !dead != test.inverse;
        if (type == "Sprinting") return sprinting != test.inverse;
        if (type == "Charging")
            return (charging || (charge_end && rules->now - *charge_end <= flicks(test.delay))) != test.inverse;
        if (type == "Wielding") return (weapon == test.subject) != test.inverse;
        if (type == "NoDamageTaken") return passed(damaged) != test.inverse;
        if (type == "OutOfCombat") return passed(fought) != test.inverse;
        if (type == "Environment") return desert != test.inverse;
        if (type == "HasEffect")
            return (std::ranges::count(effects, test.subject, &Active::effect) > 0) != test.inverse;
        if (type == "Even") return even != test.inverse;
        if (type == "LogicCondition")
            return (test.subject == 0 ? std::ranges::all_of(test.parts, one) : std::ranges::any_of(test.parts, one)) !=
                   test.inverse;
        return ((value > test.amount && how[0] == 'G') || (value < test.amount && how[0] == 'L') ||
                (value == test.amount && how.size() > 2)) != test.inverse;
    }
    [[nodiscard]] bool holds(const Conditions& list) const {
        return std::ranges::all_of(list, [this](const Condition& test) { return holds(test); });
    }

    void write(std::size_t index, float wanted) {
        Value& stat = stats[index];
        const float before = stat.value, after = stat.value = std::clamp(wanted, stat.min, stat.max) + 0.0F;
        if (after == before) return;
        changed.insert(index);
        const Trigger &top = pack->stats[index].on_max, &bottom = pack->stats[index].on_min;
        if (top.present && (top.at_zero && stat.max > 0 ? before < 0 && after >= 0 : after == stat.max))
            noted.emplace_back(index, Bound::Max);
        if (bottom.present && (bottom.at_zero && stat.min < 0 ? before > 0 && after < 0 : after == stat.min))
            noted.emplace_back(index, Bound::Min);
        if (index != 0 || after != stat.min || dead) return;
        dead = stale = true;
        effects.clear();
    }

    void combine(std::optional<float>& total, float amount, bool multiplies) const {
        total = multiplies && rules->product ? total.value_or(1) * amount : total.value_or(0) + amount;
    }

    void rebound(std::size_t index) {
        const auto bound = [&](Bound target, float base) {
            std::optional<float> sum, factor;
            for (const auto& [key, modifier] : stats[index].modifiers)
                if (const bool multiplies = modifier.calculation == Calculation::Multiplicative;
                    modifier.target == target && modifier.custom.empty())
                    combine(multiplies ? factor : sum, modifier.amount, multiplies);
            float result = (base + sum.value_or(0)) * factor.value_or(1);
            for (const auto& [key, modifier] : stats[index].modifiers)
                if (modifier.target == target && !modifier.custom.empty()) result = result / 2 + modifier.arguments[0];
            return result + 0.0F;
        };
        stats[index].max = bound(Bound::Max, pack->stats[index].max);
        stats[index].min = std::min(bound(Bound::Min, pack->stats[index].min), stats[index].max);
        write(index, stats[index].value);
    }

    void damage(float amount, Being* attacker) {
        if (dead || shielded(0)) return;
        damaged = fought = rules->now;
        if (attacker) attacker->fought = rules->now;
        write(0, stats[0].value - std::floor(amount + 0.5F));
    }

    void respawn() {
        dead = false;
        effects.clear();
        recalculate();
        for (std::size_t index = 0; index < stats.size(); ++index)
            write(index, pack->stats[index].resets_to_max ? stats[index].max : pack->stats[index].initial);
    }

    void apply(std::size_t index) {
        const Effect& effect = pack->effects[index];
        if (dead || !holds(effect.conditions)) return;
        if (const auto active = std::ranges::find(effects, index, &Active::effect); active == effects.end()) {
            effects.push_back({index, effect.infinite, flicks(effect.infinite ? 1 : effect.duration)});
            stale = true;
        } else if (!active->infinite && effect.overlap != "Ignore") {
            active->left = flicks(effect.duration) + (effect.overlap == "Extend" ? active->left : 0);
        }
    }

    void remove(std::size_t index) {
        const auto active = std::ranges::find(effects, index, &Active::effect);
        if (active == effects.end()) return;
        active->infinite = false;
        if (pack->effects[index].removal == "Duration") active->left = 0;
        if (pack->effects[index].removal != "Complete") return;
        effects.erase(active);
        stale = true;
    }

    void recalculate() {
        stale = false;
        for (const std::size_t index : std::exchange(to_clear, {})) write(index, stats[index].min);
        for (Value& stat : stats)
            std::erase_if(stat.modifiers, [](const auto& entry) { return entry.first.size() > 1; });
        const auto add = [&](const Bonus& bonus, const std::string& added_key, const std::string& factor_key,
                             float share) {
            for (const bool multiplies : {false, true}) {
                auto& modifiers = stats[bonus.stat].modifiers;
                const std::string& key = multiplies ? factor_key : added_key;
                std::optional<float> total =
                    modifiers.contains(key) ? std::optional{modifiers[key].amount} : std::nullopt;
                combine(total, (multiplies ? bonus.factor : bonus.added) * share, multiplies);
                modifiers[key] = {total.value_or(0), multiplies ? Calculation::Multiplicative : Calculation::Additive};
            }
        };
        for (const Active& active : effects)
            add(pack->effects[active.effect].bonus, "Effect_ADDITIVE", "Effect_MULTIPLICATIVE", 1);
        for (const auto& [slot, worn] : armor)
            add(pack->items[worn.item].armor, "Armor_ADDITIVE", "Armor_MULTIPLICATIVE", worn.broken ? 0.75F : 1);
        if (weapon) add(pack->items[*weapon].weapon, "*Weapon_0", "*Weapon_1", 1);
        for (std::size_t index = 0; index < stats.size(); ++index) rebound(index);
    }

    void pulse(const Effect& effect) {
        if (effect.damage > 0) damage(effect.damage, nullptr);
        const Value& stat = stats[effect.stat];
        if (!dead)
            write(effect.stat,
                  stat.value + (effect.percent ? effect.change * (stat.max - stat.min) / 100 : effect.change));
    }

    void run_effects(Flicks dt) {
        for (std::size_t index = 0; index < effects.size();) {
            const Effect& effect = pack->effects[effects[index].effect];
            const bool allowed = holds(effect.conditions);
            if (Active& active = effects[index]; allowed) {
                active.clock += active.infinite ? dt : std::min(dt, active.left);
                const bool pulses = effect.cooldown == 0 ? !std::exchange(active.pulsed, true)
                                                         : active.clock >= flicks(effect.cooldown);
                if (effect.cooldown > 0) active.clock %= flicks(effect.cooldown);
                if (pulses) pulse(effect);
                if (dead) return;
                if (!active.infinite) active.left -= dt;
            }
            if (allowed && effects[index].left > 0) {
                ++index;
                continue;
            }
            effects.erase(effects.begin() + static_cast<std::ptrdiff_t>(index));
            stale = true;
        }
    }

    float after_rule(const Rule& rule, Flicks& countdown, const Value& stat, float p, Flicks dt) const {
        if (rule.amount > 0 ? stat.value >= stat.max : stat.value <= stat.min) return p;
        countdown -= dt;
        if (countdown >= 0) return p;
        countdown = rule.interval == 0 ? 0 : countdown + flicks(rule.interval);
        if (!holds(rule.conditions)) return p;
        float amount = rule.percentage ? rule.amount * (stat.max - stat.min) : rule.amount;
        for (const auto& [conditions, factor] : rule.rates)
            if (holds(conditions)) amount *= factor;
        return rule.clamp_at_zero && amount < 0 && stat.min < 0 ? std::max(p + amount, std::min(p, 0.0F)) : p + amount;
    }

    void regenerate(Flicks dt) {
        std::vector<float> wanted;
        for (std::size_t index = 0; index < stats.size(); ++index) {
            Value& stat = stats[index];
            float p = stat.value;
            for (std::size_t rule = 0; rule < stat.countdowns.size(); ++rule)
                p = after_rule(pack->stats[index].rules[rule], stat.countdowns[rule], stat, p, dt);
            for (auto& [slot, worn] : armor)
                if (pack->items[worn.item].regenerated == index)
                    p = after_rule(pack->items[worn.item].rule, worn.countdown, stat, p, dt);
            wanted.push_back(p < stat.value && shielded(index) ? stat.value : p);
        }
        for (std::size_t index = 0; index < stats.size(); ++index) write(index, wanted[index]);
    }

    /// After `now` has moved on.
    void tick(Flicks dt) {
        for (const auto& [index, bound] : std::span{fired}.first(std::min<std::size_t>(fired.size(), 64))) {
            const Trigger& trigger = bound == Bound::Min ? pack->stats[index].on_min : pack->stats[index].on_max;
            write(trigger.stat, stats[trigger.stat].value + trigger.amount);
            apply(trigger.effect);
        }
        run_effects(dt);
        regenerate(dt);
        if (stale) recalculate();
        fired = std::exchange(noted, {});
        reported = std::exchange(changed, {});
    }

    const Rules* rules;
    const RandomPack* pack;
    std::vector<Value> stats;
    bool even, dead = false, stale = false, sprinting = false, charging = false, invulnerable = false, desert = false;
    std::optional<Flicks> damaged, fought, charge_end;
    std::vector<Active> effects;
    std::map<std::size_t, Worn> armor;
    std::optional<std::size_t> weapon;
    std::set<std::size_t> to_clear, changed, reported;
    std::vector<Fired> noted, fired;
};

}  // namespace tickwell::test::model
