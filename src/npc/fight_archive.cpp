#include "npc/fight_archive.hpp"

#include <fmt/format.h>

namespace tickwell::detail {

/// Times are on the NPC's own clock, which is saved with it.
struct FightArchive::Row {
    struct Override {
        Uuid who{};
        Attitude attitude{};
        Duration until{};

        void fields(auto& io) { io(who, UpTo{attitude, Attitude::Revered}, until); }
    };

    std::uint32_t position = 0;
    /// Of the role that `broods` refer to.
    std::uint64_t fingerprint = 0;
    std::vector<std::string> outfit{};
    Duration pause_ends{};
    std::vector<Override> overrides{};
    std::vector<FightState::Brood> broods{};

    void fields(auto& io) {
        io(position, fingerprint, outfit, pause_ends, overrides, broods);
        require_sound(outfit.size() == gear_slot_names.size(), "an NPC's outfit has the wrong number of pieces");
    }
};

void FightArchive::save(Saving& out) const {
    if (fighting_.states.empty()) return;
    const EntityTable& entities = npcs_.core.entities;
    std::vector<Row> rows;
    for (std::uint32_t position = 0; position < out.slots.size(); ++position) {
        const FightState* fight = fighting_.states.find(out.slots[position]);
        if (!fight) continue;
        Row& row = rows.emplace_back(Row{position,
                                         npcs_.states.at(out.slots[position]).role->fingerprint,
                                         {fight->outfit.begin(), fight->outfit.end()},
                                         fight->pause_ends,
                                         {},
                                         fight->broods});
        for (const auto& [who, attitude, until] : fight->overrides)
            if (entities.exists(who)) row.overrides.push_back({entities.uuid(who.slot), attitude, until});
    }
    if (!rows.empty()) out(rows);
}

void FightArchive::check(Loading& in) const {
    for (const Row& row : in.read<std::vector<Row>>()) std::ignore = in.slot_at(row.position);
}

void FightArchive::apply(Slot slot, const Row& row, Restoring& restoring) {
    const EntityTable& entities = npcs_.core.entities;
    const NpcState& npc = npcs_.states.at(slot);
    FightState& fight = fighting_.state(slot);
    for (std::size_t place = 0; place < fight.outfit.size(); ++place)
        fight.outfit.at(place) = *item_ids_.insert(row.outfit[place]).first;
    fight.pause_ends = row.pause_ends;
    for (const auto& [who, attitude, until] : row.overrides)
        if (const std::optional<Slot> other = entities.find(who))
            fight.overrides.push_back({entities.identity(*other), attitude, until});

    for (const FightState::Brood& brood : row.broods) {
        const bool is_same_action =
            row.fingerprint == npc.role->fingerprint && brood.spawn < npc.role->combat.spawns.size();
        if (is_same_action && breeding_.may_begin(npc, brood.spawn)) {
            fight.broods.push_back(brood);
            breeding_.parents.set(slot);
            continue;
        }
        restoring.warnings.push_back(
            {Severity::Warning, "chain-ended",
             fmt::format("the role {} or what it spawns has changed, so {} that it had yet to spawn will not come",
                         quote(npc.role->id), brood.left)});
    }
}

void FightArchive::restore(Loading& in, Restoring& restoring) {
    for (const Row& row : in.read<std::vector<Row>>())
        if (const Slot slot = in.slot_at(row.position); npcs_.has_combat && npcs_.states.contains(slot))
            apply(slot, row, restoring);
}

void FightArchive::settle(std::span<const Slot> slots, Restoring& restoring) {
    if (!npcs_.has_combat || !restoring.packs_changed) return;
    for (const Slot slot : slots) {
        const NpcState* npc = npcs_.states.find(slot);
        if (!npc || !npc->role->spawnable || fighting_.outfit_of(slot) == npc->role->combat.outfit) continue;
        fighting_.dress(slot);
        npcs_.effects.recalculation.update_modifiers(slot);
    }
}

}  // namespace tickwell::detail
