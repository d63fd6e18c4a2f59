#pragma once

#include "npc/npc_save.hpp"
#include "npc/turn.hpp"

namespace tickwell::detail {

/// NPCs' three systems, and their part in adding and removing entities.
struct NpcModule final : Module {
    explicit NpcModule(StoreCore& store);

    void run_roles(Duration dt);
    void start_new_spawns(Duration dt);
    void change_roles(Duration /*dt*/) { changes.drain(); }

    void on_add(Slot slot, AddReason reason);
    void on_remove(Slot slot);
    void release(Slot slot) override {
        npcs.states.erase(slot);
        archive.release(slot);
    }
    void add_sections(std::vector<SectionEntry>& sections) override {
        sections.push_back({"npcs", &archive, SectionEntry::Presence::Always});
    }

    StoreCore& core;
    Population npcs;
    RoleBuilder builder{npcs};
    Surroundings surroundings{npcs};
    RoleChanges changes{npcs, builder};
    NpcArchive archive{npcs, builder, changes};
    std::vector<Cell> matched_once;
};

}  // namespace tickwell::detail
