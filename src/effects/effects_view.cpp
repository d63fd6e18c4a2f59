#include <fmt/format.h>

#include <tickwell/effects.hpp>

#include "effects/effects_module.hpp"
#include "save/recorded_calls.hpp"

namespace tickwell {

using detail::AssetData;
using detail::EffectIndex;
using detail::EffectsModule;
using detail::to_read;
using detail::to_write;

namespace {

Result<EffectIndex> find_effect(const EffectsModule& module, EffectId effect) {
    const auto found = module.catalogue.by_handle.find(effect);
    if (found != module.catalogue.by_handle.end() && module.catalogue.effects[found->second].defined)
        return found->second;
    return AssetData::of(module.stats.assets).find_handle(AssetKind::Effect, static_cast<std::uint64_t>(effect));
}

detail::Application to_application(const detail::EntityTable& entities, const ApplyOptions& options) {
    if (detail::require_finite(options.scale) < 0) detail::throw_usage("an effect's scale must be 0 or more");
    if (options.duration && (*options.duration < Duration::zero() || *options.duration > max_duration))
        detail::throw_usage("an effect's duration must be from 0 to max_duration");
    return {options.source ? std::optional{entities.uuid(entities.slot_of(*options.source))} : std::nullopt,
            options.scale, options.duration};
}

Result<> apply_found(EffectsModule& module, detail::Slot slot, const Result<EffectIndex>& effect,
                     const ApplyOptions& options) {
    using enum detail::ActiveEffects::Outcome;
    if (!effect) return tl::unexpected{effect.error()};
    switch (module.apply(slot, *effect, to_application(module.core.entities, options))) {
        case Taken: return {};
        case Dead: return detail::failure("refused", "the dead take no effects");
        case Unfit: return detail::failure("refused", "the effect's ApplyConditions do not hold");
        case StillEnding:
            return detail::failure("refused",
                                   "the effect is about to end, after a removal or a duration of its own, and applying "
                                   "it again does not stop that");
        case Immune: break;
    }
    const detail::EffectDef& ward = *module.effects.immunity_to(slot, module.catalogue.effects[*effect]);
    return detail::failure("refused", fmt::format("the effect {} makes it immune", detail::quote(ward.id)));
}

std::optional<Duration> time_left_of(const detail::ActiveEffects::Instance& instance) {
    return instance.infinite ? std::nullopt : std::optional{instance.time_left};
}

}  // namespace

Effects::Effects(Store& store, Entity entity)
    : module_(&detail::StoreCore::of(store).cell<EffectsModule>()), entity_(entity) {}

Result<> Effects::apply(std::string_view effect, const ApplyOptions& options) {
    if (is_recorded(module_)) return recorded<detail::overload::apply_by_id>(module_, *this, entity_, effect, options);
    const auto [module, row] = to_write<EffectsModule>(module_, entity_);
    return apply_found(module, row, AssetData::of(module.stats.assets).find(AssetKind::Effect, effect), options);
}

Result<> Effects::apply(EffectId effect, const ApplyOptions& options) {
    if (is_recorded(module_)) return recorded<detail::overload::apply>(module_, *this, entity_, effect, options);
    const auto [module, row] = to_write<EffectsModule>(module_, entity_);
    return apply_found(module, row, find_effect(module, effect), options);
}

Result<> Effects::remove(std::string_view effect) {
    if (remove(EffectId{detail::handle_of(effect)})) return {};
    return tl::unexpected{module_->as<EffectsModule>().stats.assets.find_effect(effect).error()};
}

Result<> Effects::remove(EffectId effect) {
    if (is_recorded(module_)) return recorded<detail::overload::remove>(module_, *this, entity_, effect);
    const auto [module, row] = to_write<EffectsModule>(module_, entity_);
    const auto index = find_effect(module, effect);
    if (!index) return tl::unexpected{index.error()};
    module.remove(row, *index);
    return {};
}

Result<std::size_t> Effects::dispel(std::string_view kind) {
    if (is_recorded(module_)) return recorded<&Effects::dispel>(module_, *this, entity_, kind);
    const auto [module, row] = to_write<EffectsModule>(module_, entity_);
    const detail::Names& kinds = module.catalogue.kinds;
    const auto index = kinds.find(kind);
    if (!index)
        return detail::failure("unknown-name", fmt::format("no effect has {} among its `Kinds`{}", detail::quote(kind),
                                                           detail::did_you_mean(nearest_name(kind, kinds.all()))));
    const std::size_t ended = module.effects.dispel(row, *index);
    if (ended > 0) module.follow_change(row);
    return ended;
}

bool Effects::has(std::string_view effect) const { return has(EffectId{detail::handle_of(effect)}); }

bool Effects::has(EffectId effect) const { return stacks(effect) > 0; }

std::uint32_t Effects::stacks(EffectId effect) const {
    const auto [module, row] = to_read<EffectsModule>(module_, entity_);
    std::uint32_t sum = 0;
    for (const auto& instance : module.effects.of(row))
        if (module.catalogue.effects[instance.effect].handle == effect) sum += instance.stacks;
    return sum;
}

std::vector<ActiveEffect> Effects::active() const {
    std::vector<ActiveEffect> all;
    for (EffectInstance& instance : instances()) all.push_back({std::move(instance.id), instance.time_left});
    return all;
}

std::vector<EffectInstance> Effects::instances() const {
    const auto [module, row] = to_read<EffectsModule>(module_, entity_);
    std::vector<EffectInstance> all;
    for (const auto& instance : module.effects.of(row)) {
        const detail::EffectDef& effect = module.catalogue.effects[instance.effect];
        all.push_back(
            {effect.handle, effect.id, instance.stacks, instance.scale, instance.source, time_left_of(instance)});
    }
    return all;
}

}  // namespace tickwell
