// Writes, modifiers, death, triggers and the tick, over either layout.
#pragma once

#include <bit>
#include <cmath>
#include <cstdlib>

#include "common.hpp"

namespace baseline {

template <class Layout>
class World {
    using Ref = Layout::Ref;

public:
    using Handle = Entity;
    static constexpr Flag sprinting = Sprinting, suffocating = Suffocating;

    explicit World(const bench::Workload& w)
        : workload(w), pack(makePack(w)), layout(registry, pack), poisons(registry.storage<Poison>()) {}

    template <class Visit>
    static void batch(const std::vector<Entity>& entities, u32 /*stat*/, const Visit& visit) {
        for (std::size_t index = 0; index < entities.size(); ++index) visit(index);
    }
    Entity spawn(bool desert, bool blessed) {
        const Entity e = registry.create();
        layout.add(e);
        layout.get(e).actor.flags = (desert ? Desert : 0U) | (blessed ? Blessed : 0U) | (workload.gear ? Armored : 0U);
        return e;
    }
    void despawn(Entity e) {
        layout.forget(e);
        registry.destroy(e);
    }
    void poison(Entity e) { poisons.emplace(e); }
    void bite(Entity e, Entity biter) {
        if (dead(e)) return;
        Toxin& toxin = toxins.contains(e) ? toxins.get(e) : toxins.emplace(e);
        toxin = {4 * kSecond, toxin.clock, std::min(toxin.stacks + 1, 3U), biter};
    }
    void slow(Entity e) {
        if (dead(e)) return;
        (frosts.contains(e) ? frosts.get(e) : frosts.emplace(e)).left = 3 * kSecond;
        stale.push_back(e);
    }
    void train(Entity e, u32 attribute, float base) {
        const Ref r = get(e);
        write(r, attribute, base);
        for (const u32 s : {Health, Mana})
            if (pack[s].derivedFrom == attribute) updateBounds(r, s);
    }
    std::pair<float, float> value_and_max(Entity e, u32 s) { return {get(e)[s].value, get(e)[s].max}; }
    bool dead(Entity e) { return get(e).actor.flags & Dead; }
    void flip(Entity e, Flag f) {
        const Ref r = get(e);
        const bool on = !(r.actor.flags & f);
        if (f == Sprinting && !on && r.actor.flags & f && r[StaminaRegenDelay].value > -0.75F)
            write(r, StaminaRegenDelay, -0.75F);
        r.actor.flags = on ? r.actor.flags | f : r.actor.flags & ~f;
    }
    void subtract(Entity e, u32 s, float amount) {
        const Ref r = get(e);
        write(r, s, r[s].value - amount);
    }
    void damage(Entity e, float amount) {
        const Ref r = get(e);
        if (r.actor.flags & Dead || shielded(r, Health)) return;
        r.actor.lastDamage = r.actor.lastCombat = now;
        write(r, Health, r[Health].value - static_cast<float>(std::floor(static_cast<double>(amount) + 0.5)));
    }
    void respawn(Entity e) {
        const Ref r = get(e);
        r.actor.flags &= ~(Dead | StaminaBroken | StaminaBrokenImmune);
        if (workload.rpg)
            for (const u32 s : {bench::strength, bench::vitality}) train(e, s, pack[s].initial);
        for (u32 s = 0; s < pack.size(); ++s) write(r, s, pack[s].resetToMax ? r[s].max : pack[s].initial);
    }
    void put_modifier(Entity e, const bench::Bonus& bonus) {
        const Ref r = get(e);
        layout.modifiers(r, bonus.stat).insert_or_assign(bonus.key, Modifier{true, bonus.multiplicative, bonus.amount});
        updateBounds(r, bonus.stat);
    }
    void remove_modifier(Entity e, const bench::Bonus& bonus) {
        const Ref r = get(e);
        if (layout.modifiers(r, bonus.stat).erase(bonus.key)) updateBounds(r, bonus.stat);
    }

    void tick(Flicks dt) {
        now += dt;
        for (const auto& [e, trigger] : events)
            if (registry.valid(e)) run(layout.get(e), trigger->chain);
        for (auto [e, poison] : poisons.reach())
            if ((poison.clock += dt) >= kSecond) {
                poison.clock %= kSecond;
                subtract(e, Mana, 1);
            }
        if (workload.rpg) runRpgEffects(dt);
        layout.regenerate(now, dt, [this](const Ref& r, u32 pulsed, const float* p) {
            for (; pulsed; pulsed &= pulsed - 1)
                if (const u32 s = std::countr_zero(pulsed); !(shielded(r, s) && p[s] < r[s].value)) write(r, s, p[s]);
        });
        for (const Entity e : stale)
            write(layout.get(e), bench::speed, pack[bench::speed].initial * (frosts.contains(e) ? 0.5F : 1));
        stale.clear();
        events.swap(noted);
        noted.clear();
    }
    // Visits each value changed since the last call, once.
    void visit_changes(auto visit) {
        for (const Entity e : changed) {
            const Ref r = layout.get(e);
            for (u32& m = r.actor.changed; m; m &= m - 1) visit(r[std::countr_zero(m)].value);
        }
        changed.clear();
    }

private:
    Ref get(Entity e) {
        if (!registry.valid(e)) std::abort();
        return layout.get(e);
    }
    // A storage is walked from its end, so the present entity may be taken out.
    void runRpgEffects(Flicks dt) {
        for (auto [e, toxin] : toxins.each()) {
            const bool pulses = (toxin.clock += std::min(dt, toxin.left)) >= kSecond, ends = (toxin.left -= dt) <= 0;
            if (pulses) {
                toxin.clock %= kSecond;
                damage(e, 2 * static_cast<float>(toxin.stacks));
            }
            if (ends) toxins.remove(e);
        }
        for (auto [e, frost] : frosts.each())
            if ((frost.left -= dt) <= 0) {
                stale.push_back(e);
                frosts.remove(e);
            }
    }
    bool shielded(const Ref& r, u32 s) const { return r.actor.flags & Invulnerable && !pack[s].ignoreInvulnerability; }
    void write(const Ref& r, u32 s, float wanted) {
        Value& v = r[s];
        const float before = v.value, after = v.value = std::min(std::max(wanted, v.min), v.max) + 0.0F;
        layout.written(r, s);
        if (after == before) return;
        if (!r.actor.changed) changed.push_back(r.entity);
        r.actor.changed |= 1U << s;
        const TriggerDef &onMin = pack[s].onMin, &onMax = pack[s].onMax;
        if (!onMax.chain.empty() && (onMax.atZero && v.max > 0 ? before < 0 && after >= 0 : after == v.max))
            noted.push_back({r.entity, &onMax});
        if (!onMin.chain.empty() && (onMin.atZero && v.min < 0 ? after < 0 && before > 0 : after == v.min))
            noted.push_back({r.entity, &onMin});
        if (after == v.min && s == Health) {
            r.actor.flags = (r.actor.flags | Dead) & ~(StaminaBroken | StaminaBrokenImmune);
            poisons.remove(r.entity);
            toxins.remove(r.entity);
            if (frosts.remove(r.entity)) stale.push_back(r.entity);
        }
    }
    void updateBounds(const Ref& r, u32 s) {
        auto bound = [&modifiers = layout.modifiers(r, s)](float base, bool onMax) {
            float sum = 0, factor = 0;
            bool scaled = false;
            for (const auto& [key, m] : modifiers)
                if (m.onMax == onMax) (m.multiplicative ? factor : sum) += m.amount, scaled |= m.multiplicative;
            return scaled ? (base + sum) * factor : base + sum;
        };
        const u32 from = pack[s].derivedFrom;
        r[s].max = bound(pack[s].max + pack[s].derivedAmount * (r[from].value - pack[from].initial), true);
        r[s].min = std::min(bound(pack[s].min, false), r[s].max);
        write(r, s, r[s].value);
    }
    void run(const Ref& r, const std::vector<Step>& chain) {
        for (const Step& step : chain) {
            if (step.type == Step::SetStat)
                write(r, step.subject, step.amount);
            else if (step.type == Step::ClearEffect)
                r.actor.flags &= ~step.subject;
            else if (!(r.actor.flags & (step.unless | Dead)))
                r.actor.flags |= step.subject;
        }
    }

    bench::Workload workload;
    const Pack pack;
    Registry registry;
    Layout layout;
    Registry::storage_for_type<Poison>& poisons;
    Registry::storage_for_type<Toxin>& toxins = registry.storage<Toxin>();
    Registry::storage_for_type<Frost>& frosts = registry.storage<Frost>();
    Flicks now = 0;
    std::vector<Entity> changed, stale;
    std::vector<std::pair<Entity, const TriggerDef*>> noted, events;
};

}  // namespace baseline
