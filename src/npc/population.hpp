#pragma once

#include "effects/effects_module.hpp"
#include "npc/grid.hpp"
#include "npc/npc_state.hpp"

namespace tickwell::detail {

/// The host's components that a role change strips. It is a resource, since it is the host's and no module's.
struct RoleScoped {
    std::vector<std::function<void(Slot)>> strippers;
};

/// A world's NPCs: their states and role-scoped components, the role builder, and who is near whom.
class Population {
public:
    explicit Population(StoreCore& store);

    /// Throws UsageError for a player.
    [[nodiscard]] NpcState& npc(Slot slot) {
        if (!states.contains(slot)) throw_usage("this entity is not an NPC");
        return states.at(slot);
    }
    [[nodiscard]] Duration clock(const NpcState& npc) const { return stats.now - npc.origin; }

    /// The first part of spawning. The builder runs when the entity is added.
    NpcState& create(Slot slot, const RoleDef& role);
    void strip(Slot slot, bool hosts_too = true);
    /// The role builder, but for Health.
    void build(Slot slot);
    /// Puts the modifier that gives the role's MaxHealth.
    void fit_health(Slot slot);
    /// The same with a refill, and as no change, since creation triggers nothing.
    void start_health(Slot slot);

    void set_state(NpcState& npc, State state, bool clear) const;
    [[nodiscard]] AlarmState alarm(const NpcState& npc, Label name) const;
    [[nodiscard]] std::optional<Slot> target(const NpcState& npc, Label slot) const;
    void post(const Stimulus& stimulus);

    /// Brought up to date when it is asked for, so a world that never looks pays nothing.
    const Grid& grid(bool of_players);

    StoreCore& core;
    TimeModule& time;
    StatsModule& stats;
    EffectsModule& effects;
    const RoleCatalogue& catalogue;
    /// The catalogue's, and those that the host or a save brought.
    Names labels;
    std::vector<std::string> appearances;

    Pool<NpcState> states;
    /// Those that the new-spawn system has yet to see.
    std::vector<Slot> newcomers;
    Pool<BeaconSupport>& beacons = core.pool<BeaconSupport>();
    Pool<EventSupport>& stimuli = core.pool<EventSupport>();
    Pool<Timers>& timers = core.pool<Timers>();
    Pool<EvaluatorState>& evaluators = core.pool<EvaluatorState>();
    Pool<ValueStore>& values = core.pool<ValueStore>();
    Pool<Repulsion>& repulsions = core.pool<Repulsion>();
    Channel<ActionReached>& reached = core.channel<ActionReached>();

private:
    struct DatedGrid {
        Grid grid;
        std::optional<std::pair<std::uint64_t, std::uint64_t>> date;
    };

    [[nodiscard]] Modifier health_bonus(Slot slot);

    const RoleScoped& role_scoped_ = core.storage.resources.obtain<RoleScoped>();
    std::array<DatedGrid, 2> grids_;
};

}  // namespace tickwell::detail
