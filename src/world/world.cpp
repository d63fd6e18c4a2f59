#include <tickwell/world.hpp>

#include "effects/effects_module.hpp"

namespace tickwell {

using detail::EffectsModule;
using detail::Setup;
using detail::StatsModule;
using detail::StoreCore;
using detail::TimeModule;

World::World(const Assets& assets, const WorldOptions& options) : Store(options.seed) {
    if (options.tick_rate < 1 || options.tick_rate > 2048) throw UsageError("the tick rate must be from 1 to 2048");
    detail::validate(options.start).value();
    put_resource(Setup::make(assets, options).value());

    StoreCore& core = StoreCore::of(*this);
    time_ = &core.install<TimeModule>();
    stats_ = &core.install<StatsModule>();
    core.install<EffectsModule>();

    core.add_step(systems::time, &TimeModule::step);
    core.add_step(systems::interactions, &EffectsModule::run_chains);
    core.add_step(systems::effects, &EffectsModule::run_effects);
    core.add_step(systems::regenerate, &StatsModule::regenerate);
    core.add_step(systems::recalculate, &EffectsModule::recalculate);
    core.add_step(systems::changes, &StatsModule::publish);
    core.schedule.set_default_limit(systems::changes);

    on_add([this](Entity entity, AddReason /*reason*/) {
        if (actor(entity).is_player()) time_->as<TimeModule>().greet(entity);
    });
}

void World::tick() { tick(time_->as<TimeModule>().tick_length); }

void World::tick(Duration length) { StoreCore::of(*this).tick(time_->as<TimeModule>().dt_for(length)); }

Entity World::spawn_player(std::optional<Uuid> uuid) {
    return StoreCore::of(*this).spawn(
        uuid, [this](detail::Slot slot) { stats_->as<StatsModule>().facts.set(slot, detail::Mark::Player, true); });
}

Assets World::assets() const { return stats_->as<StatsModule>().assets; }

}  // namespace tickwell
