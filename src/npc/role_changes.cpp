#include "npc/role_changes.hpp"

namespace tickwell::detail {

void RoleChanges::request(Slot slot, const RoleDef& role, RoleChangeOptions options) {
    if (!std::exchange(npcs_.npc(slot).marked, true))
        queue.push_back({npcs_.core.entities.next_handle(slot), &role, std::move(options)});
}

void RoleChanges::drain() {
    // What a hook requests from here on goes into the emptied queue, and so waits for the next tick.
    draining_.clear();
    draining_.swap(queue);
    for (auto request = draining_.begin(); request != draining_.end(); ++request) {
        try {
            if (npcs_.core.entities.contains(request->entity)) change(*request);
        } catch (...) {
            // A host's hook threw. Every NPC that is still marked keeps its request.
            queue.insert(queue.begin(), request, draining_.end());
            throw;
        }
    }
}

void RoleChanges::change(const Request& request) {
    StoreCore& core = npcs_.core;
    const Slot slot = request.entity.index;
    if (!core.entities.can_unload(slot)) {
        npcs_.states.at(slot).marked = false;
        return core.warn(
            slot, {.code = "limit", .message = "this NPC's slot has used up its generations, so its role stays"});
    }
    if (npcs_.has_combat) fighting_.stand_down(slot);
    swap_roles(request);
    core.flush();
}

void RoleChanges::remember_health(Slot slot, KeepHealth keep) {
    keeps_ = keep;
    const std::optional<StatId> life = npcs_.stats.catalogue.life;
    if (keep == KeepHealth::No || !life) return;
    const float health = npcs_.stats.table.value(slot, *life);
    kept_health_ = keep == KeepHealth::Value ? health : npcs_.stats.table.bounds(slot, *life).percent(health);
}

float RoleChanges::health_within(Slot slot, Bounds bounds) const {
    if (!is_changing(slot) || keeps_ == KeepHealth::No) return bounds.max;
    return keeps_ == KeepHealth::Value ? kept_health_ : bounds.at_share(kept_health_);
}

void RoleChanges::swap_roles(const Request& request) {
    StoreCore& core = npcs_.core;
    const Slot slot = request.entity.index;
    const Scoped changing{changing_, std::optional{slot}};
    core.remove(slot, RemoveReason::Unload);
    remember_health(slot, request.options.keep_health);
    builder_.strip(slot);
    const RoleDef& role = *request.role;
    const RoleDef* before = std::exchange(npcs_.states.at(slot).role, &role);
    npcs_.states.at(slot).unbuilt = true;
    try {
        core.add(slot, AddReason::Load);
    } catch (...) {
        // A host's hook threw, and the role is built by then.
        finish(request, *before);
        throw;
    }
    finish(request, *before);
}

void RoleChanges::finish(const Request& request, const RoleDef& before) {
    StoreCore& core = npcs_.core;
    const Slot slot = request.entity.index;
    const RoleDef& role = *request.role;

    NpcState& npc = npcs_.states.at(slot);
    const RoleChangeOptions& options = request.options;
    if (options.change_appearance) npc.appearance = role.appearance;
    if (!options.state.empty()) {
        if (const auto state = role.find_state(options.state))
            npcs_.set_state(npc, *state, true);
        else
            core.warn(slot, role.source->span.diagnostic(Severity::Warning, "unknown-state",
                                                         role.no_such_state(options.state)));
    }
    core.emit(changed_, {request.entity, core.entities.handle(slot), core.entities.uuid(slot), before.id, role.id});
}

}  // namespace tickwell::detail
