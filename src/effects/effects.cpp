#include <tickwell/effects.hpp>

#include "effects/effects_module.hpp"

namespace tickwell {

using detail::AssetData;
using detail::EffectsModule;
using detail::to_read;
using detail::to_write;

Gear::Gear(Store& store, Entity entity)
    : module_(&detail::StoreCore::of(store).cell<EffectsModule>()), entity_(entity) {}

Result<> Gear::equip(GearSlot slot, std::string_view item, EquipOptions options) {
    const auto [module, row] = to_write<EffectsModule>(module_, entity_);
    auto fits = module.equipment.check(slot, item, options.plain);
    if (!fits) return fits;
    if (const detail::ItemDef* definition = module.equipment.put(row, slot, item, options.broken).item)
        for (const StatId stat : definition->in(slot).clears) module.recalculation.queue_clear(row, stat);
    request_recalculation();
    return {};
}

void Gear::unequip(GearSlot slot) {
    const auto [module, row] = to_write<EffectsModule>(module_, entity_);
    if (!module.equipment.find(row, slot)) return;
    module.equipment.take(row, slot);
    request_recalculation();
}

std::string Gear::item(GearSlot slot) const {
    const auto [module, row] = to_read<EffectsModule>(module_, entity_);
    return std::string{module.equipment.id(row, slot)};
}

void Gear::queue_clear(StatId stat) {
    const auto [module, row] = to_write<EffectsModule>(module_, entity_);
    module.recalculation.queue_clear(row, module.stats.checked(stat));
}

void Gear::request_recalculation() {
    const auto [module, row] = to_write<EffectsModule>(module_, entity_);
    module.stale.set(row);
}

void Gear::recalculate() {
    const auto [module, row] = to_write<EffectsModule>(module_, entity_);
    module.recalculation.recalculate(row);
}

Effects::Effects(Store& store, Entity entity)
    : module_(&detail::StoreCore::of(store).cell<EffectsModule>()), entity_(entity) {}

Result<> Effects::apply(std::string_view effect) {
    const auto [module, row] = to_write<EffectsModule>(module_, entity_);
    const auto index = AssetData::of(module.stats.assets).find(AssetKind::Effect, effect);
    if (!index) return tl::unexpected{index.error()};
    if (module.effects.apply(row, *index)) return {};
    return detail::failure("refused", module.stats.vitals.alive(row) ? "the effect's ApplyConditions do not hold"
                                                                     : "the dead take no effects");
}

Result<> Effects::remove(std::string_view effect) {
    const auto [module, row] = to_write<EffectsModule>(module_, entity_);
    const auto index = module.catalogue.effect_ids.find(effect);
    if (!index || !module.catalogue.effects[*index].defined)
        return tl::unexpected{AssetData::of(module.stats.assets).find(AssetKind::Effect, effect).error()};
    module.effects.remove(row, *index);
    return {};
}

bool Effects::has(std::string_view effect) const {
    const auto [module, row] = to_read<EffectsModule>(module_, entity_);
    const auto index = module.catalogue.effect_ids.find(effect);
    return index && module.effects.has(row, *index);
}

std::vector<ActiveEffect> Effects::active() const {
    const auto [module, row] = to_read<EffectsModule>(module_, entity_);
    std::vector<ActiveEffect> all;
    for (const auto& instance : module.effects.of(row))
        all.push_back({module.catalogue.effects[instance.effect].id,
                       instance.infinite ? std::nullopt : std::optional{instance.time_left}});
    return all;
}

Result<> Effects::use(std::string_view interaction, std::optional<Entity> target) {
    const auto [module, row] = to_write<EffectsModule>(module_, entity_);
    const detail::Slot target_row = module.core.entities.slot_of(target.value_or(entity_));
    const AssetData& data = AssetData::of(module.stats.assets);
    const auto is_known = [&](AssetKind kind) { return data.library->shelf(kind).ids.find(interaction).has_value(); };
    const AssetKind kind = is_known(AssetKind::RootInteraction) ? AssetKind::RootInteraction : AssetKind::Interaction;
    const auto index = data.find(kind, interaction);
    if (!index) {
        const bool has_advice = is_known(kind) || !index.error().fix.empty();
        return tl::unexpected{has_advice ? index.error() : data.find(AssetKind::RootInteraction, interaction).error()};
    }
    module.chains.run(module.catalogue.chain(kind, *index), row, target_row);
    return {};
}

}  // namespace tickwell
