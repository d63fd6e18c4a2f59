// Tickwell, through its public API, as the driver wants an engine to be.
#pragma once

#include <fmt/format.h>

#include <fstream>
#include <random>
#include <tickwell/tickwell.hpp>

#include "workloads.hpp"

namespace bench {

struct Blessing {};

struct ScratchFolder {
    ScratchFolder() = default;
    ScratchFolder(const ScratchFolder&) = delete;
    ScratchFolder& operator=(const ScratchFolder&) = delete;
    ~ScratchFolder() { remove_all(path); }

    void write(const std::string& name, std::string_view text) const {
        create_directories((path / name).parent_path());
        std::ofstream{path / name} << text;
    }

    std::filesystem::path path =
        std::filesystem::temp_directory_path() / fmt::format("tickwell-bench-{}", std::random_device{}());
};

inline tickwell::Assets load_packs(const Workload& workload) {
    const std::filesystem::path here = TICKWELL_BENCH_DIR;
    std::vector<tickwell::Pack> packs{here / "pack"};
    if (workload.gear) packs.emplace_back(here / "gear-pack");
    if (workload.host_condition) packs.emplace_back(here / "host-pack");
    if (workload.rpg) packs.emplace_back(here / "rpg-pack");
    const ScratchFolder spares;
    const std::uint32_t named_stats = workload.rpg ? workload.stats : 13;
    for (std::uint32_t stat = named_stats; stat < workload.stats; ++stat)
        spares.write(fmt::format("Server/Entity/Stats/Spare{:03}.json", stat), "{}");
    if (workload.stats > named_stats) packs.emplace_back(spares.path);
    tickwell::Registry registry;
    registry.conditions["Blessed"] = [](const tickwell::Node& /*fields*/) {
        return [](const tickwell::ConditionContext& context) {
            return context.store.try_get<Blessing>(context.entity) != nullptr;
        };
    };
    return tickwell::load_assets(packs, registry).value();
}

class Engine {
public:
    using Handle = tickwell::Entity;
    static constexpr tickwell::Flag sprinting = tickwell::Flag::Sprinting, suffocating = tickwell::Flag::Suffocating;

    Engine(const Workload& workload, const tickwell::WorldOptions& options)
        : world(load_packs(workload), options), armored_(workload.gear), batched_(workload.batched) {}

    template <class Visit>
    void batch(const std::vector<Handle>& entities, std::uint32_t stat, const Visit& visit) {
        if (batched_) return world.batch(entities, tickwell::StatId{stat}, visit);
        for (std::size_t index = 0; index < entities.size(); ++index) visit(index);
    }

    Handle spawn(bool desert, bool blessed) {
        const Handle entity = world.spawn_player();
        if (desert) world.actor(entity).set_environment("Desert");
        if (blessed) world.put(entity, Blessing{});
        if (armored_) world.gear(entity).equip(tickwell::GearSlot::Chest, "Troll_Hide").value();
        return entity;
    }
    void despawn(Handle entity) { world.despawn(entity); }
    void poison(Handle entity) { world.effects(entity).apply("Mana_Burn").value(); }
    void bite(Handle entity, Handle biter) {
        if (!dead(entity)) world.effects(entity).apply(toxin_, {biter}).value();
    }
    void slow(Handle entity) {
        if (!dead(entity)) world.effects(entity).apply(frost_).value();
    }
    void train(Handle entity, std::uint32_t attribute, float base) {
        world.stats(entity).set(tickwell::StatId{attribute}, base);
    }
    bool dead(Handle entity) { return !world.actor(entity).alive(); }
    void respawn(Handle entity) { world.actor(entity).respawn(); }
    void damage(Handle entity, float amount) { world.actor(entity).damage(amount); }
    void flip(Handle entity, tickwell::Flag flag) {
        tickwell::Actor actor = world.actor(entity);
        actor.set_flag(flag, !actor.flag(flag));
    }
    void subtract(Handle entity, std::uint32_t stat, float amount) {
        world.stats(entity).subtract(tickwell::StatId{stat}, amount);
    }
    void put_modifier(Handle entity, const Bonus& bonus) {
        using enum tickwell::Calculation;
        world.stats(entity).put_modifier(tickwell::StatId{bonus.stat}, bonus.key,
                                         {bonus.amount, bonus.multiplicative ? Multiplicative : Additive});
    }
    void remove_modifier(Handle entity, const Bonus& bonus) {
        world.stats(entity).remove_modifier(tickwell::StatId{bonus.stat}, bonus.key);
    }
    void tick(std::int64_t dt) { world.tick(tickwell::Duration{dt}); }

    template <class Visit>
    void visit_changes(const Visit& visit) const {
        for (const tickwell::StatChanged& change : world.events<tickwell::StatChanged>()) visit(change.value);
    }
    std::pair<float, float> value_and_max(Handle entity, std::uint32_t stat) {
        return {world.stats(entity).get(tickwell::StatId{stat}), world.stats(entity).max(tickwell::StatId{stat})};
    }

    tickwell::World world;

private:
    bool armored_, batched_;
    tickwell::EffectId toxin_ = world.assets().find_effect("Toxin").value_or(tickwell::EffectId{});
    tickwell::EffectId frost_ = world.assets().find_effect("Frost").value_or(tickwell::EffectId{});
};

}  // namespace bench
