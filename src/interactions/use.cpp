#include <tickwell/effects.hpp>

#include "interactions/interactions_module.hpp"

namespace tickwell {

Result<> Effects::use(std::string_view interaction, std::optional<Entity> target) {
    const auto [effects, row] = detail::to_write<detail::EffectsModule>(module_, entity_);
    auto& module = effects.core.module<detail::InteractionsModule>();
    const detail::Slot target_row = module.core.entities.slot_of(target.value_or(entity_));
    const auto& data = detail::AssetData::of(module.stats.assets);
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
