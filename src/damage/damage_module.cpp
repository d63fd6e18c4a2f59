#include "damage/damage_module.hpp"

namespace tickwell::detail {

DamageModule::DamageModule(StoreCore& store)
    : core(store),
      effects(core.module<EffectsModule>()),
      catalogue(AssetData::of(effects.stats.assets).catalogue<DamageCatalogue>()),
      pipeline(effects, catalogue, core.store.resource<Setup>()) {
    if (core.store.resource<Setup>().has_combat()) {
        take_over();
    } else if (catalogue.has_resistances) {
        effects.effects.deal_pulse = [this](Slot slot, const ActiveEffects::Instance& instance) {
            note_unresisted(slot, instance.effect);
            const float damage = effects.catalogue.effects[instance.effect].damage.value_or(0);
            effects.stats.vitals.damage(slot, saturate(damage * instance.strength()), std::nullopt, instance.source);
        };
    }
}

void DamageModule::take_over() {
    Vitals& vitals = effects.stats.vitals;
    vitals.route = [this](Slot slot, float amount, std::optional<Slot> attacker) {
        return pipeline.deal(amount, "", {.target = slot, .source = attacker}).landed;
    };
    effects.effects.deal_pulse = [this](Slot slot, const ActiveEffects::Instance& instance) {
        pipeline.strike(catalogue.pulses[instance.effect],
                        {.target = slot,
                         .origin = DamageOrigin::Effect,
                         .length = effects.catalogue.effects[instance.effect].duration,
                         .strength = instance.strength(),
                         .owner = instance.source});
    };
    vitals.on_death.emplace_back([this](Slot slot) {
        // Not through `set_flag`, which would start the delays that follow a sprint or a charge.
        for (const Mark mark : {Mark::Sprinting, Mark::Gliding, Mark::Charging, Mark::Guarding})
            effects.stats.facts.set(slot, mark, false);
    });
}

void DamageModule::note_unresisted(Slot slot, EffectIndex effect) {
    const auto is_resisted = [&](const CauseAmount& part) {
        return part.amount > 0 && pipeline.armor.resist(slot, part.cause, part.amount) != part.amount;
    };
    if (std::ranges::none_of(catalogue.pulses[effect].amounts, is_resisted)) return;
    pipeline.armor.for_each_protection(slot, [&](const Protection& protection, float /*share*/) {
        effects.stats.assumptions.note(protection.unresisted);
    });
}

}  // namespace tickwell::detail
