// An object for each stat, with its countdowns and modifiers, and virtual conditions.
#pragma once

#include <memory>

#include "common.hpp"

namespace baseline {

class Objects {
    struct Rule;
    struct RegeneratingValue {
        const Rule* rule;
        Flicks countdown;
    };
    struct StatValue : Value {
        std::vector<RegeneratingValue> regenerating;
        std::unique_ptr<Modifiers> modifiers;
    };
    struct StatMap {
        std::vector<StatValue> values;
        StatMap() = default;
        StatMap(StatMap&&) = default;
        StatMap& operator=(StatMap&&) = default;
    };

public:
    struct Ref {
        Entity entity;
        Actor& actor;
        StatMap& map;
        Value& operator[](u32 s) const { return map.values[s]; }
    };

    Objects(Registry& r, const Pack& p)
        : pack(p), actors(r.storage<Actor>()), maps(r.storage<StatMap>()), rules(p.size()) {
        for (u32 s = 0; s < p.size(); ++s)
            for (const RuleDef& def : p[s].rules) {
                Rule& rule = rules[s].emplace_back(def, build(def.conditions));
                for (const RateDef& rate : def.rates) rule.rates.push_back({build(rate.conditions), rate.amount});
            }
    }
    void add(Entity e) {
        actors.emplace(e);
        auto& values = maps.emplace(e).values;
        values.reserve(pack.size());
        for (u32 s = 0; s < pack.size(); ++s) {
            auto& regenerating = values.emplace_back(initialValue(pack[s])).regenerating;
            regenerating.reserve(rules[s].size());
            for (const Rule& rule : rules[s]) regenerating.push_back({&rule, 0});
        }
    }
    void forget(Entity) {}
    Ref get(Entity e) { return {e, actors.get(e), maps.get(e)}; }
    static Modifiers& modifiers(const Ref& r, u32 s) {
        auto& m = r.map.values[s].modifiers;
        return *(m ? m : m = std::make_unique<Modifiers>());
    }
    void written(const Ref&, u32) {}

    // Leaves the unclamped result of each stat that pulsed in `p`, and calls `commit` with their mask.
    void regenerate(Flicks now, Flicks dt, auto commit) {
        for (auto [e, map] : maps.reach()) {  // in order of allocation; a view runs backwards, and far slower
            const Ref ref{e, actors.get(e), map};
            float p[kStats];  // NOLINT(modernize-avoid-c-arrays)
            u32 pulsed = 0, s = 0;
            for (StatValue& v : map.values) {
                for (auto& [rule, countdown] : v.regenerating) {
                    if (paused(rule->def.amount, v) || (countdown -= dt) >= 0) continue;
                    countdown += rule->def.interval;
                    if (!allMet(rule->conditions, ref, now)) continue;
                    float pulse = pulseOf(rule->def, v);
                    for (const Rate& rate : rule->rates)
                        if (allMet(rate.conditions, ref, now)) pulse *= rate.amount;
                    p[s] = addPulse(rule->def, v, pulsed >> s & 1 ? p[s] : v.value, pulse);
                    pulsed |= 1U << s;
                }
                ++s;
            }
            if (pulsed) commit(ref, pulsed, p);
        }
    }

private:
    struct Condition {
        ConditionDef def;
        virtual ~Condition() = default;
        virtual bool eval0(const Ref&, Flicks now) const = 0;
    };
    struct FlagCondition : Condition {
        bool eval0(const Ref& r, Flicks) const override { return r.actor.flags & def.subject; }
    };
    struct NoDamageTaken : Condition {
        bool eval0(const Ref& r, Flicks now) const override { return now - r.actor.lastDamage >= def.delay; }
    };
    struct OutOfCombat : Condition {
        bool eval0(const Ref& r, Flicks now) const override { return now - r.actor.lastCombat >= def.delay; }
    };
    struct StatCondition : Condition {
        bool eval0(const Ref& r, Flicks) const override {
            return def.test == Test::StatGte ? r[def.subject].value >= def.amount : r[def.subject].value <= def.amount;
        }
    };
    using Conditions = std::vector<std::unique_ptr<Condition>>;
    struct Rate {
        Conditions conditions;
        float amount;
    };
    struct Rule {
        RuleDef def;
        Conditions conditions;
        std::vector<Rate> rates;
    };

    static Conditions build(const ConditionDefs& defs) {
        Conditions list;
        for (const ConditionDef& def : defs) {
            if (def.test == Test::Flag)
                list.push_back(std::make_unique<FlagCondition>());
            else if (def.test == Test::NoDamageTaken)
                list.push_back(std::make_unique<NoDamageTaken>());
            else if (def.test == Test::OutOfCombat)
                list.push_back(std::make_unique<OutOfCombat>());
            else
                list.push_back(std::make_unique<StatCondition>());
            list.back()->def = def;
        }
        return list;
    }
    static bool allMet(const Conditions& list, const Ref& r, Flicks now) {
        for (const auto& c : list)
            if (c->eval0(r, now) == c->def.inverse) return false;
        return true;
    }

    const Pack& pack;
    Registry::storage_for_type<Actor>& actors;
    Registry::storage_for_type<StatMap>& maps;
    std::vector<std::vector<Rule>> rules;
};

}  // namespace baseline
