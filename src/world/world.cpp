#include <tickwell/world.hpp>

#include "interactions/interactions_module.hpp"
#include "net/requests.hpp"
#include "save/host_data.hpp"
#include "world/loading.hpp"
#include "world/pending_events.hpp"
#include "world/recorder.hpp"
#include "world/snapshot.hpp"

namespace tickwell {

using detail::EffectsModule;
using detail::NpcModule;
using detail::Setup;
using detail::StatsModule;
using detail::StoreCore;
using detail::TimeModule;

World::World(const Assets& assets, const WorldOptions& options) : Store(options.seed) {
    if (options.tick_rate < 1 || options.tick_rate > 2048) throw UsageError("the tick rate must be from 1 to 2048");
    if (options.edition != 1 && options.edition != 2) throw UsageError("the edition must be 1 or 2");
    detail::validate(options.start).value();
    put_resource(detail::AssumptionLog{});
    adopt(*this, Setup::make(assets, options).value());

    StoreCore& core = StoreCore::of(*this);
    time_ = &core.install<TimeModule>();
    stats_ = &core.install<StatsModule>();
    core.install<detail::GearModule>();
    core.install<EffectsModule>();
    core.install<detail::DamageModule>();
    core.install<detail::InteractionsModule>();
    npcs_ = &core.install<NpcModule>();
    core.install<detail::HostData>();
    tracker_ = &core.install<detail::TrackerModule>();
    core.install<detail::PendingEvents>();

    resource<detail::Audience>().save_for_client = [&core](detail::Slot slot) { return write_for_client(core, slot); };

    core.add_step(systems::time, &TimeModule::step);
    core.add_step(systems::interactions, &detail::InteractionsModule::run_chains);
    core.add_step(systems::effects, &EffectsModule::run_effects);
    core.add_step(systems::roles, &NpcModule::run_roles);
    core.add_step(systems::new_spawn, &NpcModule::start_new_spawns);
    core.add_step(systems::role_change, &NpcModule::change_roles);
    core.add_step(systems::regenerate, &StatsModule::regenerate);
    core.add_step(systems::recalculate, &EffectsModule::recalculate);
    core.add_step(systems::changes, &StatsModule::publish);
    core.add_step(systems::tracker, &detail::TrackerModule::update);
    core.schedule.set_default_limit(systems::changes);

    on_add([this](Entity entity, AddReason reason) {
        auto& stats = stats_->as<StatsModule>();
        stats.regeneration.reconsider(entity.index);
        // Its times stood still while it was unloaded, and its viewers' ran on.
        stats.table.note_for_hud(entity.index, detail::every_hud_part);
        if (stats.facts.has(entity.index, detail::Mark::Player)) time_->as<TimeModule>().greet(entity);
        npcs_->as<NpcModule>().on_add(entity.index, reason);
    });
    on_remove([this](Entity entity, RemoveReason /*reason*/) {
        stats_->as<StatsModule>().regeneration.reconsider(entity.index);
        npcs_->as<NpcModule>().on_remove(entity.index);
    });
}

void World::tick() { tick(time_->as<TimeModule>().tick_length); }

void World::tick(Duration length) {
    StoreCore& core = StoreCore::of(*this);
    if (!tracker_->as<detail::TrackerModule>().audience.waiting.empty()) {
        core.require_between_ticks("tick");
        decide_waiting_requests(*tracker_, time_->as<TimeModule>().dt_for(length));
    }
    detail::Recorder* recorder = recorder_of(core);
    if (!recorder) return run_tick(length);
    // A tick that is refused is none, and must not count as one.
    std::ignore = time_->as<TimeModule>().dt_for(length);
    core.require_between_ticks("tick");
    recorder->record_tick(length, [&] { run_tick(length); });
}

void World::run_tick(Duration length) {
    StoreCore::of(*this).tick(time_->as<TimeModule>().dt_for(length));
    drop_retired_assets();
}

void World::drop_retired_assets() {
    std::erase_if(retired_, [this](const auto& entry) { return time_->as<TimeModule>().ticks - entry.first > 1; });
}

std::uint64_t World::advance(std::uint64_t ticks, const std::function<bool(std::uint64_t ticks)>& look) {
    // A jump has a TimeMessage for each second, and this bounds their memory.
    constexpr std::uint64_t longest_jump = 1U << 16U;
    StoreCore& core = StoreCore::of(*this);
    core.require_between_ticks("advance");
    core.schedule.require_complete();
    std::uint64_t done = 0;
    while (done < ticks) {
        core.flush();
        const TimeModule& time = time_->as<TimeModule>();
        const std::uint64_t most = std::min(ticks - done, longest_jump);
        std::uint64_t step = core.is_recording ? 0 : core.skip_quiet_ticks(time.dt_for(time.tick_length), most);
        if (step == 0) {
            tick();
            step = 1;
        }
        drop_retired_assets();
        done += step;
        if (look ? !look(step) : core.has_events()) break;
    }
    return done;
}

Entity World::spawn_player(std::optional<Uuid> uuid) {
    if (is_recorded(stats_)) return detail::recorded<&World::spawn_player>(*this, uuid);
    return StoreCore::of(*this).spawn(
        uuid, [this](detail::Slot slot) { stats_->as<StatsModule>().facts.set(slot, detail::Mark::Player, true); });
}

Result<Entity> World::spawn_npc(std::string_view role, std::optional<Uuid> uuid) {
    if (is_recorded(stats_)) return detail::recorded<&World::spawn_npc>(*this, role, uuid);
    detail::Population& npcs = npcs_->as<NpcModule>().npcs;
    const auto found = detail::find_role(detail::AssetData::of(npcs.stats.assets), role);
    if (!found) return tl::unexpected{found.error()};
    return npcs.core.spawn(uuid, [&](detail::Slot slot) { npcs.create(slot, **found); });
}

void World::add_damage_stage(DamageStage stage) {
    if (!resource<Setup>().has_combat()) throw UsageError("damage stages need WorldOptions::edition 2");
    if (!stage) throw UsageError("the damage stage is empty");
    resource<detail::HostDamage>().stages.push_back(std::move(stage));
}

void World::fetch(Entity entity, StatId stat) const { stats_->as<StatsModule>().fetch(entity.index, stat); }

void World::on_strip(std::function<void(std::uint32_t)> strip) {
    resource<detail::RoleScoped>().strippers.push_back(std::move(strip));
}

bool World::is_changing_role(Entity entity) const {
    const auto& npcs = npcs_->as<NpcModule>();
    return npcs.changes.is_changing(npcs.core.entities.slot_of(entity));
}

void World::post(const Stimulus& stimulus) {
    if (is_recorded(stats_)) return detail::recorded<&World::post>(*this, stimulus);
    npcs_->as<NpcModule>().surroundings.post(stimulus);
}

int World::edition() const { return resource<Setup>().options.edition; }

Assets World::assets() const { return stats_->as<StatsModule>().assets; }

}  // namespace tickwell
