// A random pack, as plain data for the model and as JSON for the engine.
#pragma once

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "support/packs.hpp"

namespace tickwell::test::model {

inline constexpr std::size_t own_stats = 5, effect_count = 3, item_count = 8;

/// 0 is Health, which the pack replaces.
inline std::string stat_name(std::size_t stat) { return stat == 0 ? "Health" : fmt::format("S{}", stat); }

struct Condition {
    std::string type;
    bool inverse = false;
    double delay = 0;
    std::size_t subject = 0;
    float amount = 0;
    std::string comparison{};
    std::vector<Condition> parts{};
};
using Conditions = std::vector<Condition>;

struct Rule {
    double interval;
    float amount;
    bool percentage, clamp_at_zero;
    Conditions conditions;
    std::vector<std::pair<Conditions, float>> rates{};
};

/// Its chain adds `amount` to `stat`, and then applies `effect`.
struct Trigger {
    bool present, at_zero;
    std::size_t stat;
    float amount;
    std::size_t effect;
};

struct Stat {
    float initial, min, max;
    bool resets_to_max, ignores_invulnerability;
    Trigger on_min, on_max;
    std::vector<Rule> rules{};
};

/// Two modifiers on one stat.
struct Bonus {
    std::size_t stat;
    float added, factor;
};

struct Effect {
    Bonus bonus;
    std::size_t stat;
    float change, damage;
    bool percent, infinite, invulnerable;
    double cooldown, duration;
    std::string overlap, removal;
    Conditions conditions;
};

/// Item i is armour for slot i % 4, and a weapon too.
struct Item {
    Bonus armor, weapon;
    std::size_t cleared, regenerated;
    Rule rule;
};

struct RandomPack {
    explicit RandomPack(Dice& dice) : dice_(dice) {
        for (std::size_t stat = 0; stat < own_stats; ++stat) {
            stats.push_back({dice.pick({0.0F, 7.5F, 100.0F}), dice.pick({0.0F, 0.0F, -4.0F, 2.0F}),
                             dice.pick({2.0F, 10.0F, 100.0F}), dice.one_in(2), dice.one_in(3), trigger(), trigger()});
            for (std::size_t count = dice.below(4); count > 0; --count) stats.back().rules.push_back(rule());
        }
        while (effects.size() < effect_count)
            effects.push_back({bonus(), dice.below(own_stats), amount(), dice.pick({0.0F, 0.0F, 1.5F}), dice.one_in(3),
                               dice.one_in(4), dice.one_in(5), dice.pick({0.0, 0.1, 0.25}), dice.pick({0.0, 0.5, 2.0}),
                               dice.pick({"Ignore", "Extend", "Overwrite"}),
                               dice.pick({"Complete", "Duration", "Infinite"}),
                               dice.one_in(3) ? conditions(1) : Conditions{}});
        while (items.size() < item_count)
            items.push_back({bonus(), bonus(), 1 + dice.below(own_stats - 1), dice.below(own_stats), rule()});
    }

    [[nodiscard]] Files files() const {
        Files all;
        for (std::size_t index = 0; index < stats.size(); ++index) {
            const Stat& stat = stats[index];
            all["Stats/" + stat_name(index)] = fmt::format(
                R"({{"InitialValue":{},"Min":{},"Max":{},"ResetType":"{}","IgnoreInvulnerability":{},"MinValueEffects":{},"MaxValueEffects":{},"Regenerating":{}}})",
                stat.initial, stat.min, stat.max, stat.resets_to_max ? "MaxValue" : "InitialValue",
                stat.ignores_invulnerability, json(stat.on_min), json(stat.on_max), json(stat.rules));
        }
        for (std::size_t index = 0; index < effects.size(); ++index) {
            const Effect& effect = effects[index];
            all[fmt::format("Effects/E{}", index)] = fmt::format(
                R"({{"RawStatModifiers":{},"StatModifiers":{{"{}":{}}},"ValueType":"{}","DamageCalculator":{},"Infinite":{},"Invulnerable":{},)"
                R"("DamageCalculatorCooldown":{},"Duration":{},"OverlapBehavior":"{}","RemovalBehavior":"{}","ApplyConditions":{}}})",
                json(effect.bonus), stat_name(effect.stat), effect.change, effect.percent ? "Percent" : "Absolute",
                effect.damage > 0 ? fmt::format(R"({{"BaseDamage":{{"Fire":{}}}}})", effect.damage) : "null",
                effect.infinite, effect.invulnerable, effect.cooldown, effect.duration, effect.overlap, effect.removal,
                json(effect.conditions));
        }
        for (std::size_t index = 0; index < items.size(); ++index) {
            const Item& item = items[index];
            all[fmt::format("Items/I{}", index)] = fmt::format(
                R"({{"Armor":{{"ArmorSlot":"{}","StatModifiers":{},"Regenerating":{{"{}":[{}]}}}},"Weapon":{{"StatModifiers":{},"EntityStatsToClear":["{}"]}}}})",
                std::array{"Head", "Chest", "Hands", "Legs"}[index % 4], json(item.armor), stat_name(item.regenerated),
                json(item.rule), json(item.weapon), stat_name(item.cleared));
        }
        return all;
    }

    std::vector<Stat> stats;
    std::vector<Effect> effects;
    std::vector<Item> items;

private:
    float amount() { return dice_.pick({-7.0F, -1.0F, -0.1F, 0.0F, 0.05F, 0.3F, 1.0F, 25.0F}); }
    Bonus bonus() { return {dice_.below(own_stats), dice_.pick({-1.0F, 0.1F, 20.0F}), dice_.pick({0.5F, 1.0F, 1.1F})}; }
    Trigger trigger() {
        return {dice_.one_in(3), dice_.one_in(2), dice_.below(own_stats), amount(), dice_.below(effect_count)};
    }

    Conditions conditions(int depth) {
        Conditions list;
        for (std::size_t count = dice_.below(3); count > 0; --count) {
            list.push_back({dice_.pick({"Alive", "Sprinting", "Charging", "Wielding", "NoDamageTaken", "OutOfCombat",
                                        "Environment", "Stat", "HasEffect", "Even", "LogicCondition"}),
                            dice_.one_in(3), dice_.pick({0.0, 0.1, 1.0}), dice_.below(effect_count),
                            dice_.pick({0.0F, 2.0F, 7.5F}), dice_.pick({"Gte", "Gt", "Lte", "Lt", "Equal"})});
            if (list.back().type == "LogicCondition" && depth > 0) list.back().parts = conditions(depth - 1);
        }
        return list;
    }

    Rule rule() {
        Rule made{dice_.pick({0.0, 0.01, 0.1, 0.1, 0.25, 1.0 / 3, 1.0, 4.0, 7200.0}), amount(), dice_.one_in(4),
                  dice_.one_in(2), conditions(2)};
        while (dice_.one_in(3)) {
            const float factor = dice_.pick({-1.0F, 0.5F, 3.0F});
            made.rates.emplace_back(conditions(1), factor);
        }
        return made;
    }

    template <class T>
    static std::string json(const std::vector<T>& list) {
        std::vector<std::string> parts;
        parts.reserve(list.size());
        for (const T& item : list) parts.push_back(json(item));
        return fmt::format("[{}]", fmt::join(parts, ","));
    }
    // Every type gets every key, and warns of those that are not its own.
    static std::string json(const Condition& test) {
        return fmt::format(
            R"({{"Id":"{0}","Inverse":{1},"Delay":{2},"DelaySeconds":{2},"Stat":"{3}","EffectId":"E{4}","Item":"I{4}","Environments":["Desert"],)"
            R"("Amount":{5},"Comparison":"{6}","Operator":"{7}","Conditions":{8}}})",
            test.type, test.inverse, test.delay, stat_name(test.subject), test.subject, test.amount, test.comparison,
            test.subject == 0 ? "And" : "Or", json(test.parts));
    }
    static std::string json(const std::pair<Conditions, float>& rate) {
        return fmt::format(R"({{"Conditions":{},"Amount":{}}})", json(rate.first), rate.second);
    }
    static std::string json(const Rule& rule) {
        return fmt::format(
            R"({{"Interval":{},"Amount":{},"RegenType":"{}","ClampAtZero":{},"Conditions":{},"Modifiers":{}}})",
            rule.interval, rule.amount, rule.percentage ? "Percentage" : "Additive", rule.clamp_at_zero,
            json(rule.conditions), json(rule.rates));
    }
    static std::string json(const Trigger& trigger) {
        if (!trigger.present) return "null";
        return fmt::format(
            R"({{"TriggerAtZero":{},"Interactions":{{"Interactions":[{{"Type":"ChangeStat","StatModifiers":{{"{}":{}}},"Next":{{"Type":"ApplyEffect","EffectId":"E{}"}}}}]}}}})",
            trigger.at_zero, stat_name(trigger.stat), trigger.amount, trigger.effect);
    }
    static std::string json(const Bonus& bonus) {
        return fmt::format(
            R"({{"{}":[{{"Amount":{},"CalculationType":"Additive"}},{{"Amount":{},"CalculationType":"Multiplicative"}}]}})",
            stat_name(bonus.stat), bonus.added, bonus.factor);
    }

    Dice& dice_;
};

}  // namespace tickwell::test::model
