#include "npc/npc_module.hpp"

namespace tickwell::detail {

NpcModule::NpcModule(StoreCore& store) : core(store), npcs(store) {
    npcs.stats.vitals.on_damage = [this](Slot slot, std::optional<Slot> attacker) {
        NpcState* npc = npcs.states.find(slot);
        if (!npc) return;
        npc->has_news = true;
        (attacker ? npc->hit_by_attacker : npc->hit_otherwise) = true;
        if (!attacker) return;
        npc->attacker = core.entities.identity(*attacker);
        if (npcs.states.contains(*attacker)) npcs.stats.assumptions.note(npc->role->combat.when_hit_by_npc);
    };
}

void NpcModule::run_roles(Duration dt) {
    if (npcs.states.empty()) return;
    {
        const auto locked = core.lock(StoreCore::Lock::Entities);
        matched_once.clear();
        const Round round{npcs, surroundings, changes, fighting, breeding, dt, matched_once};
        for (std::size_t word = 0; word < core.entities.words(); ++word)
            for_each_bit(npcs.states.word(word) & core.entities.live().word(word), word, [&](Slot slot) {
                // States lie too far apart for the processor to fetch ahead by itself.
                if (const NpcState* ahead = npcs.states.find(slot + 8)) {
                    prefetch(ahead);
                    prefetch(&ahead->born.nanoseconds);
                }
                if (const NpcState& npc = npcs.states.at(slot); npc.started && !npc.marked) Turn{round, slot}.take();
            });
    }
    if (npcs.has_combat) breeding.deliver();
    core.flush();
}

void NpcModule::start_new_spawns(Duration /*dt*/) {
    for (const Slot slot : npcs.newcomers)
        if (npcs.states.contains(slot) && core.entities.live().test(slot)) npcs.states.at(slot).started = true;
    npcs.newcomers.clear();
}

bool NpcModule::dress(Slot slot) {
    if (!npcs.has_combat || !fighting.dress(slot)) return false;
    npcs.effects.recalculation.recalculate(slot);
    return true;
}

void NpcModule::on_add(Slot slot, AddReason reason) {
    NpcState* npc = npcs.states.find(slot);
    if (!npc) return;
    if (reason == AddReason::Load) npc->origin += npcs.stats.now - npc->unloaded_at;
    if (!npc->started) npcs.newcomers.push_back(slot);
    if (!npc->unbuilt) return;
    npcs.stats.assumptions.note(npc->role->assumed);
    npc->role_seed = npc->draw();
    builder.build(slot);
    if (reason == AddReason::Spawn) {
        npc->locked_until = from_seconds(npc->role->spawn_lock_seconds.value(npc->role_seed));
        builder.start_health(slot);
        if (dress(slot)) builder.start_health(slot);
        return;
    }
    builder.fit_health(slot);
    dress(slot);
    if (npcs.stats.vitals.alive(slot)) npcs.stats.table.write(slot, stat::health, Operation::Maximize);
}

void NpcModule::on_remove(Slot slot) {
    NpcState* npc = npcs.states.find(slot);
    if (!npc) return;
    npc->unloaded_at = npcs.stats.now;
    // Its request dies with its handle.
    if (!changes.is_changing(slot)) npc->marked = false;
}

}  // namespace tickwell::detail
