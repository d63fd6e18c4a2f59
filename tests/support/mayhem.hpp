// Random doings in a world whose packs use every kind of state.
#pragma once

#include "support/packs.hpp"

namespace tickwell::test {

inline Registry mayhem_types() {
    Registry registry;
    registry.modifiers["cap"] = [](float bound, std::span<const float> limit) { return std::min(bound, limit[0]); };
    registry.actions["Count"] = [](const Node&) {
        return [](const NpcContext& context) { return ++context.scratch.values["count"] > 0; };
    };
    registry.state_evaluator = [](const Node&) {
        return [](const NpcContext& context) { return context.scratch.values["count"] > 40 ? "Alarmed" : ""; };
    };
    return registry;
}

inline std::vector<Pack> mayhem_packs() {
    return {in_project("packs/arcana"), in_project("packs/farm"), in_project("tests/packs/mayhem")};
}
inline Assets mayhem_assets() { return load_assets(mayhem_packs(), mayhem_types()).value(); }

struct Tag {
    std::string text;
};

inline void save_tags(World& world) {
    world.add_component_codec<Tag>("tag",
                                   {[](const Tag& tag) { return tag.text; },
                                    [](std::string_view bytes) { return std::optional{Tag{std::string{bytes}}}; }});
}

inline void meddle_with_npc(World& world, Dice& dice, Entity entity, Entity other) {
    Npc npc = world.npc(entity);
    if (dice.one_in(3))
        std::ignore = npc.request_role(dice.pick({"Goose", "Wild_Calf", "Barn_Troll"}),
                                       {dice.one_in(2), dice.pick({"", "Alarmed"})});
    else if (world.actor(other).is_player())
        npc.interact(other);
    else
        npc.set_target(other, "Friend");
    world.post({Stimulus::Kind::Block, "Damage", {}, other});
}

inline void meddle_with_clock(Clock clock, Dice& dice) {
    if (dice.one_in(3)) clock.set_day_time(static_cast<double>(dice.below(1000)) / 999).value();
    if (dice.one_in(3)) clock.set_dilation(dice.pick({0.37, 1.0, 4.0})).value();
    if (dice.one_in(4)) clock.set_settings({dice.pick({7, 1728}), dice.pick({0, 11}), 8}).value();
    clock.set_paused(dice.one_in(5));
}

/// `spare` is never despawned.
inline void meddle(World& world, Dice& dice, std::span<const Entity> spare = {}) {
    const std::vector<Entity> all = world.entities();
    if (all.size() < 6 || dice.one_in(25)) {
        const Entity fresh =
            dice.one_in(2) ? world.spawn_player() : world.spawn_npc(dice.pick({"Goose", "Goose", "Wild_Calf"})).value();
        world.put(fresh, Tag{std::to_string(dice.below(100))});
        return;
    }
    const Entity entity = dice.pick(all), other = dice.pick(all);
    const StatId stat = dice.pick({stat::health, stat::stamina, stat::mana, world.assets().find_stat("Focus").value()});
    const auto amount = static_cast<float>(dice.below(600)) / 10;
    const auto predictable = static_cast<Predictable>(dice.below(3));
    Stats stats = world.stats(entity);
    Actor actor = world.actor(entity);
    switch (dice.below(18)) {
        case 0: stats.subtract(stat, amount, predictable); break;
        case 1: stats.add(stat, amount, predictable); break;
        case 2: stats.reset(stat, predictable); break;
        case 3:
            stats.put_modifier(stat, dice.pick({"a", "b"}), {amount / 20, static_cast<Calculation>(dice.below(2))},
                               predictable);
            break;
        case 4: stats.put_modifier(stat, "c", {.custom = "cap", .arguments = {amount + 20}}); break;
        case 5: stats.remove_modifier(stat, dice.pick({"a", "b", "c"}), predictable); break;
        case 6: actor.damage(amount, dice.one_in(2) ? std::optional{other} : std::nullopt); break;
        case 7: actor.respawn(); break;
        case 8: actor.set_flag(static_cast<Flag>(dice.below(6)), dice.one_in(2)); break;
        case 9: actor.set_position({amount / 10, 0, -amount}); break;
        case 10:
            actor.set_environment(dice.pick({"", "Desert", "Cave"}));
            actor.set_stand_in("LineOfSight", dice.one_in(2));
            break;
        case 11:
            world.gear(entity)
                .equip(GearSlot::Chest, dice.pick({"Moss_Robe", "Troll_Hide"}), {.broken = dice.one_in(3)})
                .value();
            break;
        case 12:
            world.gear(entity)
                .equip(GearSlot::Weapon, dice.pick({"Rowan_Staff", "Crop_Wheat", "Dagger"}), {.plain = true})
                .value();
            break;
        case 13: std::ignore = world.effects(entity).apply(dice.pick({"Nightshade", "Dazed"})); break;
        case 14: meddle_with_clock(world.clock(), dice); break;
        case 15:
            if (dice.one_in(3) && std::ranges::count(spare, entity) == 0) world.despawn(entity);
            break;
        default:
            if (!actor.is_player()) meddle_with_npc(world, dice, entity, other);
    }
}

inline void meddle_and_tick(World& world, Dice& dice, int ticks) {
    for (int tick = 0; tick < ticks; ++tick) {
        world.tick(dice.one_in(10) ? Duration{dice.below(400'000'000)} : Duration{1s} / 30);
        for (std::size_t count = dice.below(4); count > 0; --count) meddle(world, dice);
    }
}

}  // namespace tickwell::test
