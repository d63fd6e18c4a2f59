#pragma once

#include <deque>
#include <memory>
#include <optional>
#include <tickwell/assets.hpp>
#include <tickwell/detail/storage.hpp>
#include <vector>

#include "pack/assumed.hpp"
#include "pack/factory_call.hpp"
#include "pack/library.hpp"

namespace tickwell::detail {

/// What an Assets points to. Each module keeps its own catalogue here.
struct AssetData {
    static const AssetData& of(const Assets& assets) { return *assets.data_; }

    static const std::shared_ptr<const AssetData>& share(const Assets& assets) { return assets.data_; }

    [[nodiscard]] bool usable(AssetKind kind, AssetIndex index) const { return !faults[kind][index]; }
    [[nodiscard]] const std::string& id(AssetKind kind, AssetIndex index) const {
        return library->shelf(kind).files[index].id;
    }
    /// The error suggests the nearest id, or says why the asset was left out.
    Result<AssetIndex> find(AssetKind kind, std::string_view id) const;
    Result<AssetIndex> find_handle(AssetKind kind, std::uint64_t handle) const;

    template <class Catalogue>
    [[nodiscard]] const Catalogue& catalogue() const {
        return *catalogues.find<Catalogue>();
    }

    std::shared_ptr<const Library> library;
    std::shared_ptr<const Registry> registry;
    /// Values that no file has as such: merged with a Parent's, or computed.
    Arena arena;
    /// Why each asset was left out, if it was.
    PerKind<std::vector<std::optional<Diagnostic>>> faults{};
    TypeMap<void> catalogues;
    AssumptionTable assumptions{1};
    /// What is assumed whenever each asset is used, such as its missing Parent.
    PerKind<std::vector<Assumed>> assumed{};
    Names stand_ins, narrowed_stand_ins, role_words;
    std::vector<Diagnostic> diagnostics;
    /// In the order of the calls.
    std::deque<FactoryOutcome> factory_outcomes;
};

}  // namespace tickwell::detail
