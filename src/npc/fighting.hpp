#pragma once

#include "interactions/interactions_module.hpp"
#include "npc/population.hpp"

namespace tickwell::detail {

/// What an NPC has in edition 2 alone. Its times are on the NPC's own clock, and a role change clears all of it.
struct FightState {
    struct Override {
        Identity who;
        Attitude attitude;
        Duration until;
    };
    /// What is left of one run of a Spawn action.
    struct Brood {
        /// Among the role's spawns.
        std::uint32_t spawn = 0;
        std::uint32_t left = 0;
        Duration next{};

        void fields(auto& io) { io(spawn, left, next); }
    };

    /// What its role put on.
    Outfit outfit{};
    Duration pause_ends{};
    std::vector<Override> overrides{};
    std::vector<Brood> broods{};
};

/// NPCs' gear, attacks and attitudes. Edition 1 uses none of it.
class Fighting {
public:
    explicit Fighting(Population& npcs) : npcs_(npcs), chains_(npcs.core.module<InteractionsModule>()) {}

    /// Takes off what an earlier role put on, and puts on what its present one has. Returns whether it did either.
    bool dress(Slot slot);
    [[nodiscard]] Outfit outfit_of(Slot slot) const {
        const FightState* fight = states.find(slot);
        return fight ? fight->outfit : Outfit{};
    }
    /// For a role change: ends its chains, and forgets all but what it wears.
    void stand_down(Slot slot);

    [[nodiscard]] bool is_swinging(Slot slot) const {
        return chains_.runner.strands.is_occupied(slot, Occupation::NpcAttack);
    }
    /// Null if it needs the held item's, and there is none.
    [[nodiscard]] const Step* root_of(Slot slot, const AttackDef& attack) const;
    /// Fails with `no-root` or `cooling-down`.
    Result<> launch(const NpcState& npc, const AttackDef& attack, Slot target);

    /// Empty if it rests on an attitude group that no pack has.
    [[nodiscard]] std::optional<Attitude> attitude(const NpcState& npc, Slot other) const;
    void override_attitude(const NpcState& npc, Slot other, Attitude attitude, Duration length);

    FightState& state(Slot slot) { return states.contains(slot) ? states.at(slot) : states.put(slot, {}); }

    /// Only for the NPCs that have needed one.
    Pool<FightState> states;

private:
    Population& npcs_;
    InteractionsModule& chains_;
};

}  // namespace tickwell::detail
