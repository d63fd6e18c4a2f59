#include "npc/fighting.hpp"

namespace tickwell::detail {

bool Fighting::dress(Slot slot) {
    const Outfit& wanted = npcs_.states.at(slot).role->combat.outfit;
    const Outfit before = outfit_of(slot);
    if (before == Outfit{} && wanted == Outfit{}) return false;

    state(slot).outfit = wanted;
    GearModule& gear = npcs_.effects.gear;
    for (std::size_t index = 0; index < wanted.size(); ++index) {
        const auto place = static_cast<GearSlot>(index);
        // The host may have given it something else since, which is not the old role's to take.
        if (same_id(gear.equipment.id(slot, place), before.at(index))) gear.unequip(slot, place);
        if (!wanted.at(index).empty()) gear.equip(slot, place, wanted.at(index), false);
    }
    return true;
}

void Fighting::stand_down(Slot slot) {
    chains_.interrupt(slot);
    if (FightState* fight = states.find(slot)) *fight = {.outfit = fight->outfit};
}

const Step* Fighting::root_of(Slot slot, const AttackDef& attack) const {
    if (attack.root) return attack.root;
    const std::optional<Buttons::Binding> held = chains_.buttons.binding(slot, attack.button);
    return held ? &held->root : nullptr;
}

Result<> Fighting::launch(const NpcState& npc, const AttackDef& attack, Slot target) {
    Runner& runner = chains_.runner;
    const Step* root = root_of(npc.slot, attack);
    if (!root) {
        npcs_.stats.assumptions.note(attack.unarmed);
        return failure("no-root", "the action names no root, and no held item has one", attack.source->span.location());
    }
    if (runner.cooldowns.ready_at(npc.slot, *root, Cooldowns::Start::Other, runner.moment()) > runner.moment())
        return failure("cooling-down", "the root's cooldown is not ready", root->span().location());

    const Identity victim = npcs_.core.entities.identity(target);
    const Duration hold = std::max(from_seconds(attack.hold_seconds.value(npc.role_seed)), Duration::zero());
    runner.start_and_run({.root = *root,
                          .user = npc.slot,
                          .targets = {&victim, 1},
                          .tool = {attack.vars},
                          .hold = hold,
                          .occupation = Occupation::NpcAttack});
    return {};
}

std::optional<Attitude> Fighting::attitude(const NpcState& npc, Slot other) const {
    if (const FightState* fight = states.find(npc.slot))
        for (const auto& [who, attitude, until] : fight->overrides)
            if (who == npcs_.core.entities.identity(other) && npcs_.clock(npc) < until) return attitude;

    const RoleCombat& role = npc.role->combat;
    if (role.lacks_attitudes) return std::nullopt;
    const Member member = npcs_.member(other, npc);
    const Attitude by_default = member.role ? role.to_npcs : role.to_players;
    return role.attitudes ? role.attitudes->towards(member).value_or(by_default) : by_default;
}

void Fighting::override_attitude(const NpcState& npc, Slot other, Attitude attitude, Duration length) {
    const Identity who = npcs_.core.entities.identity(other);
    const Duration now = npcs_.clock(npc);
    std::vector<FightState::Override>& overrides = state(npc.slot).overrides;
    std::erase_if(overrides, [&](const FightState::Override& old) {
        return old.who == who || old.until <= now || !npcs_.core.entities.exists(old.who);
    });
    overrides.push_back({who, attitude, later(now, length)});
}

}  // namespace tickwell::detail
