// How effects come and go. The pass in which they take their turns is in effect_turns.cpp.
#include "effects/active_effects.hpp"

#include <algorithm>

namespace tickwell::detail {
namespace {

/// What an infinite effect has left for when it is made finite, as in the game.
constexpr Duration lingering_time = std::chrono::seconds{1};

auto instance_of(EffectIndex effect) {
    return [effect](const ActiveEffects::Instance& instance) { return instance.effect == effect; };
}

}  // namespace

bool ActiveEffects::has(Slot slot, EffectIndex effect) const {
    return instances_.find(slot, instance_of(effect)) != nullptr;
}

const EffectDef* ActiveEffects::immunity_to(Slot slot, const EffectDef& effect) const {
    if (effect.kinds.empty()) return nullptr;
    for (const Instance& instance : instances_.of(slot)) {
        const EffectDef& active = catalogue_.effects[instance.effect];
        if (std::ranges::find_first_of(active.immune_to, effect.kinds) != active.immune_to.end()) return &active;
    }
    return nullptr;
}

ActiveEffects::Outcome ActiveEffects::apply(Slot slot, EffectIndex effect, const Application& application) {
    const EffectDef& definition = catalogue_.effects[effect];
    stats_.assumptions.note(definition.assumed);
    if (!definition.defined) return Outcome::Unfit;
    if (!stats_.vitals.alive(slot)) return Outcome::Dead;
    if (immunity_to(slot, definition)) return Outcome::Immune;
    if (!stats_.ask(definition.conditions, slot)) return Outcome::Unfit;
    if (Instance* existing = instances_.find(slot, rival_of(effect, application.source)))
        return apply_again(slot, *existing, application);

    const bool infinite = definition.infinite && !application.duration;
    const Instance instance{.effect = effect,
                            .infinite = infinite,
                            .time_left = infinite ? lingering_time : application.duration.value_or(definition.duration),
                            .scale = application.scale,
                            .source = application.source};
    add(slot, instance);
    report(slot, instance, Change::Applied);
    return Outcome::Taken;
}

ActiveEffects::Outcome ActiveEffects::apply_again(Slot slot, Instance& instance, const Application& application) {
    const EffectDef& effect = catalogue_.effects[instance.effect];
    const bool for_good = effect.infinite && !application.duration;
    const Duration duration = application.duration.value_or(effect.duration), left_before = instance.time_left;
    // With this RemovalBehavior it cannot be lingering, and so is finite only by a duration of its own.
    if (for_good && effect.removal == EffectDef::Removal::Complete && !std::exchange(instance.infinite, true))
        instance.time_left = lingering_time;
    if (!instance.infinite && effect.overlap == EffectDef::Overlap::Extend)
        instance.time_left = std::min(instance.time_left + duration, max_duration);
    const bool would_cut_its_own_duration = for_good && left_before > std::max(duration, lingering_time);
    if (!instance.infinite && effect.overlap == EffectDef::Overlap::Overwrite && !would_cut_its_own_duration)
        instance.time_left = duration;

    note_for_hud(slot, effect);
    const bool has_stayed_at_zero = instance.time_left == Duration::zero() && duration > Duration::zero();
    if (!instance.infinite && (for_good || has_stayed_at_zero)) return Outcome::StillEnding;

    const bool gains_a_stack = instance.stacks < effect.max_stacks;
    if (gains_a_stack) ++instance.stacks;
    if (gains_a_stack || instance.scale != application.scale) note_new_modifiers(slot, effect);
    instance.scale = application.scale;
    instance.source = application.source;
    report(slot, instance, gains_a_stack ? Change::Stacked : Change::Renewed);
    return Outcome::Taken;
}

void ActiveEffects::add(Slot slot, const Instance& instance) {
    instances_.append(slot) = instance;
    wake(slot);
    after_change(slot, instance.effect);
}

bool ActiveEffects::resume(Slot slot, const Instance& instance) {
    if (instances_.find(slot, rival_of(instance.effect, instance.source))) return false;
    add(slot, instance);
    return true;
}

template <class Match>
std::size_t ActiveEffects::erase_if(Slot slot, const Match& matches, Change why) {
    constexpr auto none = SlotLists<Instance>::none;
    std::size_t erased = 0;
    for (auto previous = none, position = instances_.after(slot, none); position != none;
         position = instances_.after(slot, previous)) {
        if (!matches(instances_.at(position))) {
            previous = position;
            continue;
        }
        const Instance instance = instances_.at(position);
        if (position == next_turn_) next_turn_ = instances_.after(slot, position);
        instances_.erase_after(slot, previous);
        after_change(slot, instance.effect);
        report(slot, instance, why);
        ++erased;
    }
    return erased;
}

void ActiveEffects::end(Slot slot, const Instance& instance, Change why) {
    erase_if(slot, rival_of(instance.effect, instance.source), why);
}

void ActiveEffects::remove(Slot slot, EffectIndex effect) {
    const EffectDef::Removal removal = catalogue_.effects[effect].removal;
    if (removal == EffectDef::Removal::Complete) {
        erase_if(slot, instance_of(effect), Change::Removed);
        return;
    }
    for (Instance& instance : instances_.of(slot)) {
        if (instance.effect != effect) continue;
        if (removal == EffectDef::Removal::Duration) instance.time_left = {};
        instance.infinite = false;
        note_for_hud(slot, catalogue_.effects[effect]);
        wake(slot);
    }
}

std::size_t ActiveEffects::dispel(Slot slot, std::uint32_t kind) {
    const auto is_of_the_kind = [&](const Instance& instance) {
        return std::ranges::count(catalogue_.effects[instance.effect].kinds, kind) > 0;
    };
    return erase_if(slot, is_of_the_kind, Change::Removed);
}

void ActiveEffects::clear(Slot slot) {
    erase_if(slot, [](const Instance& /*any*/) { return true; }, Change::Removed);
}

// Whether a recalculation is pending is state. So edition 1 asks for one after any effect of the game's, as it always
// has.
void ActiveEffects::note_new_modifiers(Slot slot, const EffectDef& effect) {
    if (!effect.modifiers.empty() || (is_edition_1_ && !effect.has_own_keys)) stale_.set(slot);
}

void ActiveEffects::after_change(Slot slot, EffectIndex effect) {
    const EffectDef& definition = catalogue_.effects[effect];
    note_new_modifiers(slot, definition);
    note_for_hud(slot, definition);
    if (definition.mark) stats_.facts.set(slot, *definition.mark, has(slot, effect));
    if (!definition.invulnerable) return;
    const auto protects = [&](const Instance& instance) { return catalogue_.effects[instance.effect].invulnerable; };
    stats_.facts.set_invulnerable(slot, Mark::InvulnerableByEffect, instances_.find(slot, protects) != nullptr);
}

void ActiveEffects::report(Slot slot, const Instance& instance, Change change) {
    const EffectDef& effect = catalogue_.effects[instance.effect];
    const EntityTable& entities = stats_.core.entities;
    stats_.core.emit(changes_, {change, entities.handle(slot), entities.uuid(slot), effect.handle, effect.id,
                                instance.source, instance.stacks});
}

void ActiveEffects::release(Slot slot) {
    instances_.clear(slot);
    busy_.reset(slot);
}

}  // namespace tickwell::detail
