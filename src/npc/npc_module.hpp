#pragma once

#include "npc/fight_archive.hpp"
#include "npc/kept_health_archive.hpp"
#include "npc/npc_save.hpp"
#include "npc/turn.hpp"

namespace tickwell::detail {

/// NPCs' three systems, and their part in adding and removing entities.
struct NpcModule final : Module {
    explicit NpcModule(StoreCore& store);

    void run_roles(Duration dt);
    void start_new_spawns(Duration dt);
    void change_roles(Duration /*dt*/) { changes.drain(); }

    [[nodiscard]] std::uint64_t quiet_ticks(Duration dt, std::uint64_t most) const override;
    void skip(Duration dt, std::uint64_t ticks) override { npcs.sleepers.skip(dt, ticks); }

    void on_add(Slot slot, AddReason reason);
    void on_remove(Slot slot);
    void release(Slot slot) override {
        npcs.states.erase(slot);
        fighting.states.erase(slot);
        archive.release(slot);
    }
    void add_sections(std::vector<SectionEntry>& sections) override {
        sections.push_back({"npcs", &archive, SectionEntry::Presence::Always});
        sections.push_back({"kept-health", &kept_health, SectionEntry::Presence::Optional});
        sections.push_back({"npc-combat", &fight_archive, SectionEntry::Presence::Optional});
    }

    StoreCore& core;
    Population npcs;
    RoleBuilder builder{npcs};
    Surroundings surroundings{npcs};
    Fighting fighting{npcs};
    Breeding breeding{npcs, fighting};
    RoleChanges changes{npcs, builder, fighting};
    NpcArchive archive{npcs, builder, changes};
    KeptHealthArchive kept_health{npcs, changes};
    FightArchive fight_archive{npcs, fighting, breeding};
    std::vector<Cell> matched_once;

private:
    void take_turns(const Round& round);
    /// Gives it its role's gear, and what that does to its stats. Returns whether anything changed.
    bool dress(Slot slot);
};

}  // namespace tickwell::detail
