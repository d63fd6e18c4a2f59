#include "npc/breeding.hpp"

#include <fmt/format.h>

namespace tickwell::detail {

bool Breeding::may_begin(const NpcState& parent, std::uint32_t spawn) const {
    const std::optional<AssetIndex> kind = parent.role->combat.spawns[spawn].role;
    if (!kind || !npcs_.catalogue.roles[*kind].spawnable) return false;
    const FightState* fight = fighting_.states.find(parent.slot);
    return !fight || std::ranges::count(fight->broods, spawn, &FightState::Brood::spawn) == 0;
}

void Breeding::begin(NpcState& parent, std::uint32_t spawn) {
    const Range& range = parent.role->combat.spawns[spawn].count;
    const auto whole = [&](const Number& end) {
        return static_cast<std::uint32_t>(std::clamp(end.value(parent.role_seed), 1.0, double{largest_brood}));
    };
    const std::uint32_t fewest = whole(range.lowest), most = std::max(fewest, whole(range.highest));
    const auto extra = fewest == most ? 0 : static_cast<std::uint32_t>(parent.draw() % (most - fewest + 1));
    fighting_.state(parent.slot).broods.push_back({spawn, fewest + extra, npcs_.clock(parent)});
    parents.set(parent.slot);
}

bool Breeding::collect_due(NpcState& parent, std::vector<FightState::Brood>& broods) {
    const EntityTable& entities = npcs_.core.entities;
    for (FightState::Brood& brood : broods) {
        const SpawnDef& spawn = parent.role->combat.spawns[brood.spawn];
        for (; brood.left > 0 && brood.next <= npcs_.clock(parent); --brood.left) {
            if (births_.size() == most_births_in_a_tick) return true;
            births_.push_back({&spawn, entities.handle(parent.slot), entities.uuid(parent.slot),
                               npcs_.stats.facts.position(parent.slot)});
            brood.next = later(brood.next, parent.draw_time(spawn.delay_seconds.lowest.value(parent.role_seed),
                                                            spawn.delay_seconds.highest.value(parent.role_seed)));
        }
    }
    return false;
}

// All are collected before the first is spawned, since adding an NPC moves the states of the others.
void Breeding::deliver() {
    births_.clear();
    std::optional<Slot> first_kept_waiting;
    parents.for_each([&](Slot slot) {
        FightState* fight = fighting_.states.find(slot);
        if (!fight || fight->broods.empty()) return parents.reset(slot);
        if (!npcs_.core.entities.live().test(slot)) return;
        if (collect_due(npcs_.states.at(slot), fight->broods) && !first_kept_waiting) first_kept_waiting = slot;
        const bool is_dead = !npcs_.stats.vitals.alive(slot);
        std::erase_if(fight->broods, [&](const FightState::Brood& brood) { return brood.left == 0 || is_dead; });
    });
    if (first_kept_waiting)
        npcs_.core.warn(*first_kept_waiting,
                        {.code = "limit",
                         .message = fmt::format("Spawn adds at most {} NPCs in a tick, so the others come later",
                                                most_births_in_a_tick)});
    for (const Birth& birth : births_) give_birth(birth);
}

void Breeding::give_birth(const Birth& birth) {
    StoreCore& core = npcs_.core;
    const Span& where = birth.spawn->source->span;
    if (core.entities.is_full())
        return core.emit(
            core.channel<Warning>(),
            {birth.parent, where.diagnostic(Severity::Warning, "limit", "the world is full, so this spawns nothing")});

    const RoleDef& role = npcs_.catalogue.roles[*birth.spawn->role];
    const Slot slot = core.entities.allocate(std::nullopt);
    npcs_.create(slot, role);
    npcs_.stats.facts.move(slot, birth.position);
    const Entity newcomer = core.add(slot, AddReason::Spawn);
    core.emit(spawned_, {birth.parent, birth.parent_uuid, newcomer, core.entities.uuid(slot)});

    const std::string& first_state = birth.spawn->state;
    if (first_state.empty()) return;
    if (const auto state = role.find_state(first_state))
        npcs_.set_state(npcs_.states.at(slot), *state, true);
    else
        core.warn(slot, where.diagnostic(Severity::Warning, "unknown-state", role.no_such_state(first_state)));
}

}  // namespace tickwell::detail
