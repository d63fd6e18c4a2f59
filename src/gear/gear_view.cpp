#include <tickwell/effects.hpp>

#include "gear/gear_module.hpp"
#include "save/recorded_calls.hpp"

namespace tickwell {

using detail::GearModule;
using detail::to_read;
using detail::to_write;

Gear::Gear(Store& store, Entity entity) : module_(&detail::StoreCore::of(store).cell<GearModule>()), entity_(entity) {}

Result<> Gear::equip(GearSlot slot, std::string_view item, EquipOptions options) {
    if (is_recorded(module_)) return recorded<detail::overload::equip>(module_, *this, entity_, slot, item, options);
    const auto [module, row] = to_write<GearModule>(module_, entity_);
    auto fits = module.equipment.check(slot, item, options.plain);
    if (!fits) return fits;
    module.equip(row, slot, item, options.broken);
    return {};
}

Result<> Gear::equip(GearSlot slot, ItemId item, EquipOptions options) {
    const detail::AssetData& data = detail::AssetData::of(module_->as<GearModule>().stats.assets);
    const auto index = data.find_handle(AssetKind::Item, static_cast<std::uint64_t>(item));
    if (!index) return tl::unexpected{index.error()};
    return equip(slot, data.id(AssetKind::Item, *index), options);
}

void Gear::unequip(GearSlot slot) {
    if (is_recorded(module_)) return recorded<&Gear::unequip>(module_, *this, entity_, slot);
    const auto [module, row] = to_write<GearModule>(module_, entity_);
    module.unequip(row, slot);
}

std::string Gear::item(GearSlot slot) const {
    const auto [module, row] = to_read<GearModule>(module_, entity_);
    return std::string{module.equipment.id(row, slot)};
}

void Gear::queue_clear(StatId stat) {
    if (is_recorded(module_)) return recorded<&Gear::queue_clear>(module_, *this, entity_, stat);
    const auto [module, row] = to_write<GearModule>(module_, entity_);
    module.queue_clear(row, module.stats.checked(stat));
}

void Gear::request_recalculation() {
    if (is_recorded(module_)) return recorded<&Gear::request_recalculation>(module_, *this, entity_);
    const auto [module, row] = to_write<GearModule>(module_, entity_);
    module.stale.set(row);
}

void Gear::recalculate() {
    if (is_recorded(module_)) return recorded<&Gear::recalculate>(module_, *this, entity_);
    const auto [module, row] = to_write<GearModule>(module_, entity_);
    module.recalculate(row);
}

}  // namespace tickwell
