#include <tickwell/npc.hpp>

#include "npc/npc_module.hpp"
#include "save/recorded_calls.hpp"

namespace tickwell {

using detail::NpcModule;
using detail::NpcState;
using detail::Population;

namespace {

struct ViewedNpc {
    Population& npcs;
    NpcState& npc;
};

ViewedNpc npc_to_read(const detail::ModuleCell* cell, Entity entity) {
    Population& npcs = cell->as<NpcModule>().npcs;
    return {npcs, npcs.npc(npcs.core.entities.slot_of(entity))};
}

ViewedNpc npc_to_write(const detail::ModuleCell* cell, Entity entity) {
    Population& npcs = cell->as<NpcModule>().npcs;
    NpcState& npc = npcs.npc(npcs.core.slot_to_write(entity));
    npcs.sleepers.wake(npc.slot);
    return {npcs, npc};
}

}  // namespace

Npc::Npc(Store& store, Entity entity) : module_(&detail::StoreCore::of(store).cell<NpcModule>()), entity_(entity) {}

std::string Npc::role() const { return npc_to_read(module_, entity_).npc.role->id; }
Node Npc::fields() const { return Node{npc_to_read(module_, entity_).npc.role->fields}; }
bool Npc::role_change_requested() const { return npc_to_read(module_, entity_).npc.marked; }

std::string Npc::appearance() const {
    const auto [npcs, npc] = npc_to_read(module_, entity_);
    return npcs.appearances[npc.appearance];
}

Result<> Npc::request_role(std::string_view role, const RoleChangeOptions& options) {
    if (is_recorded(module_)) return recorded<&Npc::request_role>(module_, *this, entity_, role, options);
    const auto found = detail::find_role(detail::AssetData::of(npc_to_write(module_, entity_).npcs.stats.assets), role);
    if (!found) return tl::unexpected{found.error()};
    module_->as<NpcModule>().changes.request(entity_.index, **found, options);
    return {};
}

std::string Npc::state() const {
    const NpcState& npc = npc_to_read(module_, entity_).npc;
    return npc.role->state_name(npc.state);
}

Result<> Npc::set_state(std::string_view state) {
    if (is_recorded(module_)) return recorded<&Npc::set_state>(module_, *this, entity_, state);
    const auto [npcs, npc] = npc_to_write(module_, entity_);
    const auto found =
        npc.role->find_state(state.starts_with('.') ? npc.role->mains[npc.state.main] + std::string{state} : state);
    if (!found) return detail::failure("unknown-state", npc.role->no_such_state(state));
    npcs.set_state(npc, *found, true);
    return {};
}

bool Npc::role_flag(std::string_view name) const {
    const auto [npcs, npc] = npc_to_read(module_, entity_);
    return npc.flags.find(npcs.labels.find(name).value_or(detail::no_index)) != nullptr;
}

AlarmState Npc::alarm(std::string_view name) const {
    const auto [npcs, npc] = npc_to_read(module_, entity_);
    return npcs.alarm(npc, npcs.labels.find(name).value_or(detail::no_index));
}

std::optional<Entity> Npc::target(std::string_view slot) const {
    const auto [npcs, npc] = npc_to_read(module_, entity_);
    const auto found = npcs.target(npc, npcs.labels.find(slot).value_or(detail::no_index));
    return found ? std::optional{npcs.core.entities.handle(*found)} : std::nullopt;
}

void Npc::set_target(std::optional<Entity> target, std::string_view slot) {
    if (is_recorded(module_)) return recorded<&Npc::set_target>(module_, *this, entity_, target, slot);
    const auto [npcs, npc] = npc_to_write(module_, entity_);
    if (!target) return npc.targets.erase(npcs.labels.intern(slot));
    const detail::Identity who = npcs.core.entities.identity(npcs.core.entities.slot_of(*target));
    npc.targets.put(npcs.labels.intern(slot), who);
}

Result<> Npc::attack(std::size_t index, Entity target) {
    if (is_recorded(module_)) return recorded<&Npc::attack>(module_, *this, entity_, index, target);
    const auto [npcs, npc] = npc_to_write(module_, entity_);
    const detail::Slot victim = npcs.core.entities.slot_of(target);
    if (!npcs.has_combat) throw UsageError("an NPC's attacks need WorldOptions::edition 2");
    if (index >= npc.role->combat.attacks.size()) throw UsageError("the NPC's role has no attack with that index");

    detail::Fighting& fighting = module_->as<NpcModule>().fighting;
    if (!npcs.stats.vitals.alive(npc.slot)) return detail::failure("dead", "it is dead");
    if (fighting.is_swinging(npc.slot)) return detail::failure("busy", "its last attack is still running");
    return fighting.launch(npc, npc.role->combat.attacks[index], victim);
}

void Npc::wake() {
    if (is_recorded(module_)) return recorded<&Npc::wake>(module_, *this, entity_);
    npc_to_write(module_, entity_);
}

void Npc::interact(Entity player) {
    if (is_recorded(module_)) return recorded<&Npc::interact>(module_, *this, entity_, player);
    const auto [npcs, npc] = npc_to_write(module_, entity_);
    if (!Actor{npcs.core.store, player}.is_player()) throw UsageError("only a player can interact with an NPC");
    const detail::Identity who = npcs.core.entities.identity(player.index);
    if (std::ranges::count(npc.interactors, who) == 0) npc.interactors.push_back(who);
    npc.has_news = true;
}

}  // namespace tickwell
