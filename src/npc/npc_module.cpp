#include "npc/npc_module.hpp"

namespace tickwell::detail {

NpcModule::NpcModule(StoreCore& store) : core(store), npcs(store) {
    npcs.stats.facts.on_sensed_change = [this](Slot slot) { npcs.sleepers.disturb(slot); };
    npcs.stats.vitals.on_damage = [this](Slot slot, std::optional<Slot> attacker) {
        NpcState* npc = npcs.states.find(slot);
        if (!npc) return;
        npc->has_news = true;
        npcs.sleepers.wake(slot);
        (attacker ? npc->hit_by_attacker : npc->hit_otherwise) = true;
        if (!attacker) return;
        npc->attacker = core.entities.identity(*attacker);
        const RoleCombat& combat = npc->role->combat;
        npcs.stats.assumptions.note(npcs.states.contains(*attacker) ? combat.when_hit_by_npc
                                                                    : combat.when_hit_by_player);
    };
}

void NpcModule::take_turns(const Round& round) {
    for (std::size_t word = 0; word < core.entities.words(); ++word) {
        // A turn may wake one that comes later in the same word.
        for (Word ahead = npcs.states.word(word) & core.entities.live().word(word);;) {
            const Word due = ahead & ~npcs.sleepers.unvisited(word);
            if (due == 0) break;
            const auto slot = static_cast<Slot>(word * word_bits + static_cast<unsigned>(std::countr_zero(due)));
            ahead &= ~(due ^ (due - 1));
            if (!npcs.sleepers.reach(slot)) continue;

            // States lie too far apart for the processor to fetch ahead by itself.
            if (const NpcState* later = npcs.states.find(slot + 8)) {
                prefetch(later);
                prefetch(&later->born.nanoseconds);
            }
            if (const NpcState& npc = npcs.states.at(slot); !npc.started || npc.marked) continue;
            const bool timers_run = Turn{round, slot}.take();
            npcs.sleepers.fall_asleep(slot, timers_run);
        }
    }
}

void NpcModule::run_roles(Duration dt) {
    if (npcs.states.empty()) return;
    npcs.sleepers.begin_round(dt);
    try {
        const auto locked = core.lock(StoreCore::Lock::Entities);
        matched_once.clear();
        take_turns({npcs, surroundings, changes, fighting, breeding, dt, matched_once, npcs.sleepers.watch});
    } catch (...) {
        npcs.sleepers.abandon_round();
        throw;
    }
    npcs.sleepers.end_round();
    if (npcs.has_combat) breeding.deliver();
    core.flush();
}

std::uint64_t NpcModule::quiet_ticks(Duration dt, std::uint64_t most) const {
    if (!npcs.newcomers.empty() || !changes.queue.empty()) return 0;
    if (npcs.states.empty()) return most;
    for (std::size_t word = 0; word < core.entities.words(); ++word) {
        const Word awake = npcs.states.word(word) & ~npcs.sleepers.asleep().word(word);
        if (((awake | breeding.parents.word(word)) & core.entities.live().word(word)) != 0) return 0;
    }
    return npcs.sleepers.quiet_ticks(dt, most);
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
    npcs.sleepers.disturb(slot);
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
    const std::optional<StatId> life = npcs.stats.catalogue.life;
    if (!life || !npcs.stats.vitals.alive(slot)) return;
    const Bounds bounds = npcs.stats.table.bounds(slot, *life);
    const float health = changes.health_within(slot, bounds);
    if (health < bounds.max)
        npcs.stats.table.write(slot, *life, Operation::Set, health);
    else
        npcs.stats.table.write(slot, *life, Operation::Maximize);
}

void NpcModule::on_remove(Slot slot) {
    npcs.sleepers.disturb(slot);
    NpcState* npc = npcs.states.find(slot);
    if (!npc) return;
    npc->unloaded_at = npcs.stats.now;
    // Its request dies with its handle.
    if (!changes.is_changing(slot)) npc->marked = false;
}

}  // namespace tickwell::detail
