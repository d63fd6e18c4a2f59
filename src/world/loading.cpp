#include "world/loading.hpp"

#include <fmt/format.h>

#include "damage/read_damage.hpp"
#include "effects/read_effects.hpp"
#include "gear/read_items.hpp"
#include "interactions/read_interactions.hpp"
#include "npc/read_roles.hpp"
#include "pack/assumption_log.hpp"
#include "stats/read_conditions.hpp"
#include "stats/read_stats.hpp"
#include "stats/stat_checks.hpp"

namespace tickwell {
namespace detail {

void prepare_modules(Loader& loader, std::span<const std::string> kept_stat_order) {
    number_stats(loader, kept_stat_order);
    add_condition_types(loader);
    prepare_effects(loader);
    prepare_damage(loader);
    prepare_interactions(loader);
}

namespace {

// Every file has its index before any is read, so kinds may name each other in any order. What needs more of another
// kind than its index waits for a later pass: those called `finish` and `check`, and an effect's damage.
std::shared_ptr<AssetData> read_all(Loader loader, std::span<const std::string> kept_stat_order) {
    prepare_modules(loader, kept_stat_order);
    load_configs(loader);
    load_stats(loader);
    std::set<StatId> modified_stats;
    load_items(loader, modified_stats);
    load_effects(loader);
    load_causes(loader);
    load_armor(loader);
    load_interactions(loader);
    load_roles(loader);
    // Roles and projectiles have steps of their own, and those may have effects.
    finish_interactions(loader);
    load_effect_damage(loader);
    finish_effects(loader, modified_stats);
    finish_items(loader);
    check_stats(loader, modified_stats);
    return loader.finish();
}

}  // namespace

std::shared_ptr<AssetData> build_assets(std::shared_ptr<const Library> library,
                                        std::shared_ptr<const Registry> registry) {
    return read_all(Loader{std::move(library), std::move(registry)}, {});
}

std::vector<Diagnostic> findings_of_loading(Loader loader) {
    return std::move(read_all(std::move(loader), {})->diagnostics);
}

void adopt(Store& store, Setup setup) { store.resource<AssumptionLog>().bind(store.put_resource(std::move(setup))); }

Assets with_stat_order(const Assets& assets, const std::vector<std::string>& order) {
    const auto& ids = AssetData::of(assets).catalogue<StatCatalogue>().ids.all();
    if (order.size() <= ids.size() && std::equal(order.begin(), order.end(), ids.begin(), same_id)) return assets;
    return Assets{read_all(Loader{AssetData::share(assets)}, order)};
}

Assets with_saved_stat_order(const Assets& assets, const std::vector<std::string>& saved) {
    const LoadOptions& options = AssetData::of(assets).library->options();
    Names order = built_in_stats(options);
    for (const std::string& id : options.stat_order) order.intern(id);
    for (const std::string& id : saved) order.intern(id);
    return with_stat_order(assets, order.all());
}

std::optional<Diagnostic> warn_of_stat_order(const Assets& known, const Assets& used) {
    if (&AssetData::of(known) == &AssetData::of(used)) return std::nullopt;
    for (const StatId stat : known.stats()) {
        const std::string& id = known.stat(stat).id;
        if (const Result<StatId> now = used.find_stat(id); now && *now != stat)
            return Diagnostic{
                Severity::Warning, "stat-order",
                fmt::format("the stat {} has the index {} in this world, and not {}; look StatIds up with "
                            "World::find_stat, or pin them with LoadOptions::stat_order",
                            quote(id), index_of(*now), index_of(stat))};
    }
    return std::nullopt;
}

Result<> require_life(const AssetData& data) {
    const std::string& life = data.library->options().life;
    if (life.empty()) return {};
    const Result<AssetIndex> found = data.find(AssetKind::Stat, life);
    if (found) return {};
    return failure(found.error().code, "the stat that means life is needed, but " + found.error().message);
}

}  // namespace detail

Assets Assets::numbered_like(const Assets& earlier) const {
    return detail::with_stat_order(*this, earlier.data_->catalogue<detail::StatCatalogue>().ids.all());
}

Result<Assets> load_assets(const std::vector<Pack>& packs) { return load_assets(packs, {}); }

Result<Assets> load_assets(const std::vector<Pack>& packs, const Registry& registry, const LoadOptions& options) {
    const auto library = detail::Library::open(packs, options);
    if (!library) return tl::unexpected{library.error()};
    const auto data = detail::build_assets(*library, std::make_shared<const Registry>(registry));
    for (const detail::KindInfo& kind : detail::asset_kinds) {
        // Edition 1 needs none of the later kinds, and release 1 did not read them, so they are only left out.
        if (kind.kind > AssetKind::Config) continue;
        const auto& files = data->library->shelf(kind.kind).files;
        for (std::size_t index = 0; index < files.size(); ++index) {
            auto fault = data->faults[kind.kind][index];
            if (!fault || !files[index].replaces_earlier_pack) continue;
            fault->message += fmt::format(" (the {} {} replaces an earlier pack's, so it cannot just be left out)",
                                          kind.noun, detail::quote(files[index].id));
            return tl::unexpected{*fault};
        }
    }
    if (const Result<> alive = require_life(*data); !alive) return tl::unexpected{alive.error()};
    return Assets{data};
}

}  // namespace tickwell
