#pragma once

#include <memory>
#include <span>

#include "pack/gameplay_config.hpp"

namespace tickwell::detail {

/// Has every module register its types. `kept_stat_order` holds the ids of a world's stats by index, if there is one.
void prepare_modules(Loader& loader, std::span<const std::string> kept_stat_order);

/// Has every module read its kind of asset.
std::shared_ptr<AssetData> build_assets(std::shared_ptr<const Library> library,
                                        std::shared_ptr<const Registry> registry);

/// The same for a loader that has been set up, of which only the findings are wanted.
std::vector<Diagnostic> findings_of_loading(Loader loader);

/// Fails if the stat that is to mean life is missing or broken.
Result<> require_life(const AssetData& data);

/// Makes it the Setup that the world's modules are next built from.
void adopt(Store& store, Setup setup);

/// The same assets, with these stats at these indices.
Assets with_stat_order(const Assets& assets, const std::vector<std::string>& order);
/// The same for a save's order, which gives way to the one that the host has pinned.
Assets with_saved_stat_order(const Assets& assets, const std::vector<std::string>& saved);
/// The warning that a StatId of `known` names another stat in `used`, if any does.
std::optional<Diagnostic> warn_of_stat_order(const Assets& known, const Assets& used);

}  // namespace tickwell::detail
