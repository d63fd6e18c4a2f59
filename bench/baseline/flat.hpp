// One flat struct for each entity: no virtual calls, and no heap but modifiers.
// NOLINTBEGIN(modernize-avoid-c-arrays, readability-use-anyofallof, readability-avoid-nested-conditional-operator): a yardstick is kept as it was measured
#pragma once

#include <array>
#include <bit>

#include "common.hpp"

namespace baseline {

template <u32 kWidth, u32 kRules>
class Flat {
    // `running` has a bit for each rule that is not paused.
    struct Row {
        Actor actor;
        u32 running;
        Value stats[kWidth];
        Flicks countdown[kRules];
    };

public:
    struct Ref {
        Entity entity;
        Actor& actor;
        Row& row;
        Value& operator[](u32 s) const {
            // The code of a wider workload is compiled for this row too, and never runs on it.
            if (s >= kWidth) __builtin_unreachable();
            return row.stats[s];
        }
    };

    Flat(Registry& r, const Pack& p) : rows(r.storage<Row>()) {
        for (u32 s = 0, n = 0; s < p.size(); ++s) {
            for (const RuleDef& def : p[s].rules) {
                Rule& rule = rules.at(n) = {s, compile(def.conditions), {}, def};
                for (const RateDef& rate : def.rates) rule.rates.push_back({compile(rate.conditions), rate.amount});
                (def.amount > 0 ? gains : drains)[s] |= 1U << n++;
            }
            fresh.stats[s] = initialValue(p[s]);
            written({entt::null, fresh.actor, fresh}, s);
        }
    }
    void add(Entity e) { rows.emplace(e, fresh); }
    void forget(Entity e) {
        for (const u32 s : {Health, Stamina, Mana}) modifierMaps.erase(u64{entt::to_entity(e)} * kStats + s);
    }
    Ref get(Entity e) {
        Row& row = rows.get(e);
        return {e, row.actor, row};
    }
    Modifiers& modifiers(const Ref& r, u32 s) { return modifierMaps[u64(entt::to_entity(r.entity)) * kStats + s]; }
    void written(const Ref& r, u32 s) {
        const Value& v = r[s];
        r.row.running =
            (r.row.running & ~(gains[s] | drains[s])) | gains[s] * (v.value < v.max) | drains[s] * (v.value > v.min);
    }

    void regenerate(Flicks now, Flicks dt, auto commit) {
        for (auto [e, row] : rows.reach()) {
            u32 due = 0, pulsed = 0;
            for (u32 m = row.running; m; m &= m - 1) {
                const int i = std::countr_zero(m);
                const Flicks left = row.countdown[i] - dt, isDue = left >> 63;
                row.countdown[i] = left + (rules[i].def.interval & isDue);
                due |= m & -m & static_cast<u32>(isDue);
            }
            float p[kStats];
            for (; due; due &= due - 1) {
                const Rule& rule = rules[std::countr_zero(due)];
                if (!allMet(rule.conditions, row, now)) continue;
                const u32 s = rule.stat;
                const Value& v = row.stats[s];
                float pulse = pulseOf(rule.def, v);
                for (const Rate& rate : rule.rates)
                    if (allMet(rate.conditions, row, now)) pulse *= rate.amount;
                p[s] = addPulse(rule.def, v, pulsed >> s & 1 ? p[s] : v.value, pulse);
                pulsed |= 1U << s;
            }
            if (pulsed) commit(Ref{e, row.actor, row}, pulsed, p);
        }
    }

private:
    struct Conditions {
        u32 mask = 0, want = 0;
        ConditionDefs others;
    };  // all flag tests fold into one comparison
    struct Rate {
        Conditions conditions;
        float amount;
    };
    struct Rule {
        u32 stat;
        Conditions conditions;
        std::vector<Rate> rates;
        RuleDef def;
    };

    static Conditions compile(const ConditionDefs& defs) {
        Conditions c;
        for (const ConditionDef& def : defs) {
            if (def.test != Test::Flag)
                c.others.push_back(def);
            else
                c.mask |= def.subject, c.want |= def.inverse ? 0 : def.subject;
        }
        return c;
    }
    static bool allMet(const Conditions& c, const Row& row, Flicks now) {
        if ((row.actor.flags & c.mask) != c.want) return false;
        for (const ConditionDef& d : c.others) {
            const bool holds = d.test == Test::StatGte         ? row.stats[d.subject].value >= d.amount
                               : d.test == Test::StatLte       ? row.stats[d.subject].value <= d.amount
                               : d.test == Test::NoDamageTaken ? now - row.actor.lastDamage >= d.delay
                                                               : now - row.actor.lastCombat >= d.delay;
            if (holds == d.inverse) return false;
        }
        return true;
    }

    Registry::storage_for_type<Row>& rows;
    std::array<Rule, kRules> rules{};
    u32 gains[kWidth]{}, drains[kWidth]{};
    Row fresh{};
    entt::dense_map<u64, Modifiers> modifierMaps;
};

}  // namespace baseline
// NOLINTEND(modernize-avoid-c-arrays, readability-use-anyofallof, readability-avoid-nested-conditional-operator)
