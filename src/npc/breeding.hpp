#pragma once

#include "npc/fighting.hpp"

namespace tickwell::detail {

/// The Spawn action: batches of newcomers, which come one by one whatever their parent goes on to do.
class Breeding {
public:
    /// docs/reference/roles.md states these. Without the second, a role that spawns itself could fill the memory in
    /// five ticks.
    static constexpr std::uint32_t largest_brood = 100, most_births_in_a_tick = 1000;

    Breeding(Population& npcs, Fighting& fighting)
        : npcs_(npcs), fighting_(fighting), spawned_(npcs.core.channel<NpcSpawned>()) {}

    /// Whether its Kind can be spawned, and its last batch is finished.
    [[nodiscard]] bool may_begin(const NpcState& parent, std::uint32_t spawn) const;
    void begin(NpcState& parent, std::uint32_t spawn);
    /// Spawns those that are due. It adds entities, so it comes after the NPCs' turns.
    void deliver();

    /// The NPCs that may have a brood.
    Bitset parents;

private:
    struct Birth {
        const SpawnDef* spawn;
        Entity parent;
        Uuid parent_uuid;
        Position position;
    };

    /// Returns whether some that are due have to wait.
    bool collect_due(NpcState& parent, std::vector<FightState::Brood>& broods);
    void give_birth(const Birth& birth);

    Population& npcs_;
    Fighting& fighting_;
    Channel<NpcSpawned>& spawned_;
    std::vector<Birth> births_;
};

}  // namespace tickwell::detail
