// The pass in which effects pulse, age and expire.
#include "effects/active_effects.hpp"

namespace tickwell::detail {
bool ActiveEffects::idle(const Instance& instance) const {
    if (!instance.infinite || !instance.started) return false;
    const EffectDef& effect = catalogue_.effects[instance.effect];
    const bool pulses_again = effect.cooldown > Duration::zero() && (effect.damage || !effect.changes.empty());
    return !pulses_again && effect.conditions.parts.empty();
}

void ActiveEffects::pulse(Slot slot, const Instance& instance) {
    const EffectDef& effect = catalogue_.effects[instance.effect];
    if (effect.damage && deal_pulse)
        deal_pulse(slot, instance);
    else if (effect.damage)
        stats_.vitals.damage(slot, saturate(*effect.damage * instance.strength()), std::nullopt, instance.source);
    for (const auto& [stat, amount] : effect.changes) {
        if (!stats_.vitals.alive(slot)) return;
        const float change = effect.percent ? percent_of(amount, stats_.table.bounds(slot, stat)) : amount;
        stats_.table.write(slot, stat, Operation::Add, saturate(change * instance.strength()), Predictable::All);
    }
}

bool ActiveEffects::take_turn(Slot slot, Instance& instance, Duration dt) {
    const EffectDef& effect = catalogue_.effects[instance.effect];
    if (!effect.conditions.parts.empty() && !stats_.ask(effect.conditions, slot)) {
        end(slot, Instance{instance}, Change::Removed);
        return false;
    }
    bool pulses = !std::exchange(instance.started, true);
    if (effect.cooldown > Duration::zero()) {
        instance.pulse_clock += instance.infinite ? dt : std::min(dt, instance.time_left);
        pulses = instance.pulse_clock >= effect.cooldown;
        if (pulses) instance.pulse_clock %= effect.cooldown;
    }
    if (!instance.infinite) instance.time_left -= dt;
    const bool stays = instance.time_left > Duration::zero();
    if (!pulses && stays) return true;

    // A copy, because a pulse that kills takes the instance with it.
    const Instance as_it_was = instance;
    if (pulses) pulse(slot, as_it_was);
    if (!stays) end(slot, as_it_was, Change::Expired);
    return stays;
}

void ActiveEffects::take_turns(Slot slot, Duration dt) {
    constexpr auto none = SlotLists<Instance>::none;
    const Scoped next{next_turn_, instances_.after(slot, none)};
    const std::uint64_t wakings_before = wakings_;
    bool busy = false;
    while (next_turn_ != none) {
        Instance& instance = instances_.at(next_turn_);
        next_turn_ = instances_.after(slot, next_turn_);
        if (idle(instance)) continue;
        const bool stays = take_turn(slot, instance, dt);
        if (instances_.empty(slot)) break;
        busy = busy || stays;
    }
    if (!busy && wakings_ == wakings_before) busy_.reset(slot);
}

// Bearers come in the order of their slots, and their instances lie anywhere. So in a world that outgrows the cache,
// those of the next few words of slots are fetched ahead.
void ActiveEffects::run(Duration dt) {
    constexpr std::size_t words_in_the_cache = 256, words_ahead = 3;
    const Bitset& live = stats_.core.entities.live();
    const auto fetch = [this](Slot slot) { instances_.fetch_items(slot); };
    std::size_t unfetched = words_in_the_cache;
    busy_.for_each([&](Slot slot) {
        const std::size_t word = slot / word_bits;
        for (unfetched = std::max(unfetched, word + 1); unfetched <= word + words_ahead; ++unfetched)
            for_each_bit(busy_.word(unfetched), unfetched, fetch);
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

}  // namespace tickwell::detail
