#pragma once

#include "effects/effects_module.hpp"
#include "npc/sleepers.hpp"

namespace tickwell::detail {

/// A world's NPCs: their states and role-scoped components.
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
    void set_state(NpcState& npc, State state, bool clear);
    [[nodiscard]] AlarmState alarm(const NpcState& npc, Label name) const;
    [[nodiscard]] std::optional<Slot> target(const NpcState& npc, Label name) const;
    /// The entity in `slot`, as `asker` sees it.
    [[nodiscard]] Member member(Slot slot, const NpcState& asker) const {
        const NpcState* npc = states.find(slot);
        return npc ? Member{npc->role->index, npc->role == asker.role} : Member{std::nullopt, false};
    }
    StoreCore& core;
    TimeModule& time;
    StatsModule& stats;
    EffectsModule& effects;
    const RoleCatalogue& catalogue;
    const bool has_combat = core.store.resource<Setup>().has_combat();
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
    Sleepers sleepers{stats, time, states, timers};
};

}  // namespace tickwell::detail
