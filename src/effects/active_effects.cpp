#include "effects/active_effects.hpp"

namespace tickwell::detail {
namespace {

auto instance_of(EffectId effect) {
    return [effect](const ActiveEffects::Instance& instance) { return instance.effect == effect; };
}

}  // namespace

bool ActiveEffects::has(Slot slot, EffectId effect) const {
    return instances_.find(slot, instance_of(effect)) != nullptr;
}

bool ActiveEffects::apply(Slot slot, EffectId effect) {
    const EffectDef& definition = catalogue_.effects[effect];
    stats_.assumptions.note(definition.assumed);
    if (!definition.defined || !stats_.vitals.alive(slot) || !stats_.ask(definition.conditions, slot)) return false;
    Instance* const existing = instances_.find(slot, instance_of(effect));
    if (!existing) {
        add(slot,
            {effect, definition.infinite, false, definition.infinite ? std::chrono::seconds{1} : definition.duration});
    } else if (!existing->infinite) {
        if (definition.overlap == EffectDef::Overlap::Extend)
            existing->time_left = std::min(existing->time_left + definition.duration, max_duration);
        if (definition.overlap == EffectDef::Overlap::Overwrite) existing->time_left = definition.duration;
    }
    return true;
}

void ActiveEffects::add(Slot slot, const Instance& instance) {
    instances_.append(slot) = instance;
    wake(slot);
    after_change(slot, instance.effect, true);
}

void ActiveEffects::remove(Slot slot, EffectId effect) {
    Instance* const instance = instances_.find(slot, instance_of(effect));
    if (!instance) return;
    const EffectDef::Removal removal = catalogue_.effects[effect].removal;
    if (removal == EffectDef::Removal::Complete) return erase(slot, effect);
    if (removal == EffectDef::Removal::Duration) instance->time_left = {};
    instance->infinite = false;
    wake(slot);
}

void ActiveEffects::erase(Slot slot, EffectId effect) {
    if (next_turn_ != SlotLists<Instance>::none && slot == turn_slot_ && instances_.at(next_turn_).effect == effect)
        next_turn_ = instances_.after(slot, next_turn_);
    instances_.erase_if(slot, instance_of(effect));
    after_change(slot, effect, false);
}

void ActiveEffects::clear(Slot slot) {
    while (!instances_.empty(slot)) erase(slot, (*instances_.of(slot)).effect);
}

void ActiveEffects::after_change(Slot slot, EffectId effect, bool active) {
    const EffectDef& definition = catalogue_.effects[effect];
    stale_.set(slot);
    if (definition.mark) stats_.facts.set(slot, *definition.mark, active);
    if (!definition.invulnerable) return;
    const auto protects = [&](const Instance& instance) { return catalogue_.effects[instance.effect].invulnerable; };
    stats_.facts.set_invulnerable(slot, Mark::InvulnerableByEffect, instances_.find(slot, protects) != nullptr);
}

bool ActiveEffects::idle(const Instance& instance) const {
    if (!instance.infinite || !instance.started) return false;
    const EffectDef& effect = catalogue_.effects[instance.effect];
    const bool pulses_again = effect.cooldown > Duration::zero() && (effect.damage || !effect.changes.empty());
    return !pulses_again && effect.conditions.parts.empty();
}

void ActiveEffects::pulse(Slot slot, EffectId id) {
    const EffectDef& effect = catalogue_.effects[id];
    if (effect.damage && deal_pulse)
        deal_pulse(slot, id);
    else if (effect.damage)
        stats_.vitals.damage(slot, *effect.damage, std::nullopt);
    for (const auto& [stat, amount] : effect.changes) {
        if (!stats_.vitals.alive(slot)) return;
        stats_.table.write(slot, stat, Operation::Add,
                           effect.percent ? percent_of(amount, stats_.table.bounds(slot, stat)) : amount,
                           Predictable::All);
    }
}

bool ActiveEffects::take_turn(Slot slot, Instance& instance, Duration dt) {
    const EffectDef& effect = catalogue_.effects[instance.effect];
    if (!effect.conditions.parts.empty() && !stats_.ask(effect.conditions, slot)) return false;
    bool pulses = !std::exchange(instance.started, true);
    if (effect.cooldown > Duration::zero()) {
        instance.pulse_clock += instance.infinite ? dt : std::min(dt, instance.time_left);
        pulses = instance.pulse_clock >= effect.cooldown;
        if (pulses) instance.pulse_clock %= effect.cooldown;
    }
    if (!instance.infinite) instance.time_left -= dt;
    const bool stays = instance.time_left > Duration::zero();
    // Last, because a pulse that kills takes the instance with it.
    if (pulses) pulse(slot, instance.effect);
    return stays;
}

void ActiveEffects::take_turns(Slot slot, Duration dt) {
    constexpr auto none = SlotLists<Instance>::none;
    const Scoped next{next_turn_, instances_.after(slot, none)};
    turn_slot_ = slot;
    const std::uint64_t wakings_before = wakings_;
    bool busy = false;
    while (next_turn_ != none) {
        Instance& instance = instances_.at(next_turn_);
        next_turn_ = instances_.after(slot, next_turn_);
        if (idle(instance)) continue;
        const EffectId effect = instance.effect;
        const bool stays = take_turn(slot, instance, dt);
        if (instances_.empty(slot)) break;
        if (!stays) erase(slot, effect);
        busy = busy || stays;
    }
    if (!busy && wakings_ == wakings_before) busy_.reset(slot);
}

void ActiveEffects::run(Duration dt) {
    const Bitset& live = stats_.core.entities.live();
    busy_.for_each([&](Slot slot) {
        if (live.test(slot)) take_turns(slot, dt);
    });
}

std::uint64_t ActiveEffects::quiet_ticks(Duration dt, std::uint64_t most) const {
    const Bitset& live = stats_.core.entities.live();
    busy_.for_each([&](Slot slot) {
        if (most == 0 || !live.test(slot)) return;
        for (const Instance& instance : instances_.of(slot)) {
            if (idle(instance)) continue;
            const EffectDef& effect = catalogue_.effects[instance.effect];
            // Conditions are asked in every turn.
            if (!instance.started || !effect.conditions.parts.empty()) most = 0;
            if (effect.cooldown > Duration::zero())
                most = ticks_before(effect.cooldown - instance.pulse_clock, dt, most);
            if (!instance.infinite) most = ticks_before(instance.time_left, dt, most);
            if (instance.time_left <= Duration::zero()) most = 0;
        }
    });
    return most;
}

void ActiveEffects::skip(Duration time) {
    const Bitset& live = stats_.core.entities.live();
    busy_.for_each([&](Slot slot) {
        if (!live.test(slot)) return;
        for (Instance& instance : instances_.of(slot)) {
            if (idle(instance)) continue;
            if (catalogue_.effects[instance.effect].cooldown > Duration::zero()) instance.pulse_clock += time;
            if (!instance.infinite) instance.time_left -= time;
        }
    });
}

void ActiveEffects::release(Slot slot) {
    instances_.clear(slot);
    busy_.reset(slot);
}

}  // namespace tickwell::detail
