#include <tickwell/effects.hpp>

#include "effects/effects_module.hpp"

namespace tickwell {

using detail::AssetData;
using detail::EffectsModule;
using detail::to_read;
using detail::to_write;

Effects::Effects(Store& store, Entity entity)
    : module_(&detail::StoreCore::of(store).cell<EffectsModule>()), entity_(entity) {}

Result<> Effects::apply(std::string_view effect) {
    const auto [module, row] = to_write<EffectsModule>(module_, entity_);
    const auto index = AssetData::of(module.stats.assets).find(AssetKind::Effect, effect);
    if (!index) return tl::unexpected{index.error()};
    if (module.apply(row, *index)) return {};
    return detail::failure("refused", module.stats.vitals.alive(row) ? "the effect's ApplyConditions do not hold"
                                                                     : "the dead take no effects");
}

Result<> Effects::remove(std::string_view effect) {
    const auto [module, row] = to_write<EffectsModule>(module_, entity_);
    const auto index = module.catalogue.effect_ids.find(effect);
    if (!index || !module.catalogue.effects[*index].defined)
        return tl::unexpected{AssetData::of(module.stats.assets).find(AssetKind::Effect, effect).error()};
    module.remove(row, *index);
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

}  // namespace tickwell
