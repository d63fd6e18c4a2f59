#include <fmt/format.h>

#include <tickwell/world.hpp>

#include "net/tracker_module.hpp"
#include "save/host_data.hpp"
#include "stats/stats_module.hpp"
#include "world/loading.hpp"
#include "world/recorder.hpp"
#include "world/snapshot.hpp"

namespace tickwell {

using detail::AssetData;
using detail::Setup;
using Purpose = detail::Restoring::Purpose;
using detail::StoreCore;

namespace {

/// The options that the saved clock does not override.
WorldOptions options_after(const Setup& setup) {
    WorldOptions options = setup.options;
    options.day_seconds = options.night_seconds = std::nullopt;
    return options;
}

/// Otherwise every stat would get another number, or another one would mean life.
Result<> require_same_options(const LoadOptions& before, const LoadOptions& after) {
    if (before.built_in == after.built_in && before.life == after.life) return {};
    return detail::failure("other-options",
                           "these assets were loaded with another `built_in` or `life` than the world's");
}

Result<> require_nothing_broke(const AssetData& before, const AssetData& after) {
    for (const detail::KindInfo& kind : detail::asset_kinds) {
        const auto& files = after.library->shelf(kind.kind).files;
        for (detail::AssetIndex index = 0; index < files.size(); ++index)
            if (const auto& fault = after.faults[kind.kind][index])
                if (const auto earlier = before.library->shelf(kind.kind).ids.find(files[index].id);
                    earlier && before.usable(kind.kind, *earlier))
                    return tl::unexpected{*fault};
    }
    return {};
}

}  // namespace

// A restore builds its modules anew from the Setup, so only that has to change.
Result<std::vector<Diagnostic>> detail::restore_onto(World& world, const Assets& assets, std::string_view bytes) {
    const Setup before = world.resource<Setup>();
    const Result<Setup> wanted = Setup::make(assets, {.config = WorldOptions{}.config});
    if (!wanted) return tl::unexpected{wanted.error()};
    world.resource<Setup>().assets = assets;
    world.resource<Setup>().options.config = wanted->options.config;
    auto restored = world.restore(bytes);
    if (!restored) world.resource<Setup>() = before;
    return restored;
}

Bytes World::snapshot() const { return write_world(StoreCore::of(*this)); }

std::uint64_t World::hash() const { return hash_state(StoreCore::of(*this)); }

void World::on_restore(std::function<void(std::span<const Entity>)> hook) {
    StoreCore::of(*this).restore_hooks.push_back(std::move(hook));
}

void World::reseed(std::uint64_t seed) {
    StoreCore& core = StoreCore::of(*this);
    core.require_between_ticks("reseed");
    if (is_recorded(stats_)) return detail::recorded<&World::reseed>(*this, seed);
    core.entities.reseed(seed);
}

Result<std::vector<Diagnostic>> World::restore(std::string_view bytes) {
    StoreCore& core = StoreCore::of(*this);
    core.require_between_ticks("restore");
    if (is_recorded(stats_)) return detail::recorded<&World::restore>(*this, bytes);
    auto save = check_save_with_codecs(core, bytes);
    if (!save) return tl::unexpected{save.error()};
    if (!save->container.whole_world)
        return detail::failure("not-a-save", "this is one entity's save, and not a world's");

    std::vector<Diagnostic> warnings;
    WorldOptions options = options_after(resource<Setup>());
    options.tick_rate = static_cast<int>(save->options.tick_rate);
    options.stacking = save->options.stacking;
    options.edition = save->rules.edition;
    options.rolls = save->rules.rolls;
    const Assets before = resource<Setup>().assets;
    if (Setup::make(before, {.config = save->options.config}))
        options.config = save->options.config;
    else
        warnings.push_back({Severity::Warning, "kept-data",
                            fmt::format("the gameplay config {} is gone, so {} is used",
                                        detail::quote(save->options.config), detail::quote(options.config))});
    const Assets after = detail::with_saved_stat_order(before, save->options.stat_order);
    if (auto moved = detail::warn_of_stat_order(before, after)) warnings.push_back(std::move(*moved));
    adopt(*this, Setup::make(after, options).value());

    core.replace_entities(std::move(save->entities));
    core.recreate_modules();
    std::ranges::move(restore_save(core, *save, save->slots, Purpose::Restore), std::back_inserter(warnings));
    std::ranges::move(core.module<detail::TrackerModule>().find_players(), std::back_inserter(warnings));
    unloaded_.clear();
    for (const detail::Slot slot : save->slots)
        if (!core.entities.live().test(slot)) unloaded_.push_back(core.hold(slot));
    if (!core.restore_hooks.empty()) core.run_restore_hooks(entities());
    core.flush();
    return warnings;
}

Result<std::vector<Diagnostic>> World::reload(const Assets& fresh) {
    StoreCore& core = StoreCore::of(*this);
    core.require_between_ticks("reload");
    if (detail::Recorder* recorder = recorder_of(core)) {
        Result<std::vector<Diagnostic>> result;
        recorder->record_reload(fresh, [&] { return (result = reload(fresh)).has_value(); });
        return result;
    }
    const AssetData &before = AssetData::of(assets()), &after = AssetData::of(fresh);
    if (const auto same = require_same_options(before.library->options(), after.library->options()); !same)
        return tl::unexpected{same.error()};
    if (const auto sound = require_nothing_broke(before, after); !sound) return tl::unexpected{sound.error()};
    const Bytes bytes = snapshot();
    const auto save = check_save(core, bytes);
    if (!save) return tl::unexpected{save.error()};
    auto setup =
        Setup::make(detail::with_stat_order(fresh, save->options.stat_order), options_after(resource<Setup>()));
    if (!setup) return tl::unexpected{setup.error()};

    retired_.emplace_back(clock().ticks(), assets());
    auto unreported = std::move(stats_->as<detail::StatsModule>().table.operations);
    adopt(*this, std::move(*setup));
    core.recreate_modules();
    stats_->as<detail::StatsModule>().table.operations = std::move(unreported);
    std::vector<Diagnostic> warnings = restore_save(core, *save, save->slots, Purpose::Reload);
    if (auto moved = detail::warn_of_stat_order(fresh, assets())) warnings.push_back(std::move(*moved));
    core.flush();
    return warnings;
}

void World::add_codec(detail::CodecKind kind, const std::string& name, const detail::ErasedCodec& codec) {
    if (!resource<detail::HostCodecs>().of(kind).try_emplace(name, codec).second)
        throw UsageError("there is already a codec called " + detail::quote(name));
}

Result<SaveContents> inspect_save(std::string_view bytes) {
    const World scratch{load_assets().value()};
    const auto save = check_save(StoreCore::of(scratch), bytes);
    if (!save) return tl::unexpected{save.error()};
    return describe_save(StoreCore::of(scratch), *save);
}

}  // namespace tickwell
