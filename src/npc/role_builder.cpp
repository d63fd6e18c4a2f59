#include "npc/role_builder.hpp"

namespace tickwell::detail {

namespace {

constexpr std::string_view health_key = "NPC_Max";

template <class Inbox>
void attach_inbox(Pool<Inbox>& pool, Slot slot, const std::vector<Label>& messages) {
    if (messages.empty()) return;
    auto& entries = pool.put(slot, {}).entries;
    entries.reserve(messages.size());
    for (const Label message : messages) entries.emplace_back(message, Letter{});
}

}  // namespace

void RoleBuilder::strip_built_in(Slot slot) {
    const auto erase_from = [slot](auto&... pools) { ((pools.contains(slot) ? pools.erase(slot) : void()), ...); };
    erase_from(npcs_.beacons, npcs_.stimuli, npcs_.timers, npcs_.evaluators, npcs_.values, npcs_.repulsions);
}

void RoleBuilder::strip(Slot slot) {
    strip_built_in(slot);
    const auto locked = npcs_.core.lock(StoreCore::Lock::Components);
    for (const auto& strip_own : role_scoped_.strippers) strip_own(slot);
}

void RoleBuilder::build(Slot slot) {
    NpcState& npc = npcs_.states.at(slot);
    const RoleDef& role = *npc.role;

    npc.state = role.start;
    npcs_.stats.facts.restyled.set(slot);
    npc.cells.assign(role.cells.size(), 0);
    npc.last_instruction = nullptr;
    npc.transition = 0;
    npc.marked = npc.unbuilt = npc.state_changed = npc.resets_all = false;
    npc.resets.clear();
    npc.flags.entries.clear();
    npc.targets.entries.clear();
    npcs_.stats.facts.set_invulnerable(slot, Mark::InvulnerableByRole, role.invulnerable.value(npc.role_seed) != 0);

    attach_inbox(npcs_.beacons, slot, role.beacons);
    attach_inbox(npcs_.stimuli, slot, role.stimuli);
    if (!role.timers.empty()) npcs_.timers.put(slot, {});
    if (role.evaluator) npcs_.evaluators.put(slot, {});
    if (role.uses_values) npcs_.values.put(slot, {});
    if (role.repulsion) npcs_.repulsions.put(slot, {role.repulsion->value(npc.role_seed)});
}

Modifier RoleBuilder::health_bonus(Slot slot, StatId life) {
    const NpcState& npc = npcs_.states.at(slot);
    // With what a new entity derives from its attributes, so that a new NPC has just its MaxHealth.
    const float base = npcs_.stats.catalogue[life].usual_max;
    // A random draw may be what a constant may not.
    const double drawn = npc.role->max_health ? npc.role->max_health->value(npc.role_seed) : base;
    return {saturate(to_float(drawn > 0 ? drawn : 1) - base)};
}

void RoleBuilder::fit_health(Slot slot) {
    if (const auto life = npcs_.stats.catalogue.life)
        npcs_.stats.modifiers.put(slot, *life, health_key, health_bonus(slot, *life));
}

void RoleBuilder::start_health(Slot slot) {
    const std::optional<StatId> life = npcs_.stats.catalogue.life;
    if (!life) return;
    npcs_.stats.modifiers.store(slot, *life, health_key, health_bonus(slot, *life));
    const Bounds bounds = npcs_.stats.modifiers.compute_bounds(slot, *life);
    npcs_.stats.table.set_silently(slot, *life, bounds.max, bounds);
}

}  // namespace tickwell::detail
