#include "support/quest.hpp"

namespace tickwell::test {
namespace {

using testing::Field;

struct Travel : testing::Test {
    Assets assets = load(quest_pack({
        {"Roles/Hound", "{'Type':'Generic','MaxHealth':30}"},
        {"Effects/Big",
         "{'Infinite':true,'RawStatModifiers':{'Health':[{'Amount':3,'CalculationType':'Multiplicative'}]}}"},
        {"Effects/Bigger", "{'Parent':'Big'}"},
        {"Items/Stick",
         "{'Weapon':{},'Interactions':{'Primary':{'Interactions':[{'Type':'Selector','HitEntity':{'Interactions':"
         "[{'Type':'DamageEntity','DamageCalculator':{'BaseDamage':{'Physical':1}}}]}}]}}}"},
    }));
    World here{assets, {.edition = 2}}, there{assets, {.seed = 1, .edition = 2}};
    Entity hero = here.spawn_player(), hound = here.spawn_npc("Hound").value();
};

TEST_F(Travel, APartyKeepsWhatItsMembersHaveToDoWithEachOther) {
    here.npc(hound).set_target(hero);
    here.effects(hound).apply("Gash", {hero}).value();
    here.gear(hero).equip(GearSlot::Weapon, "Stick").value();
    here.combat(hero).attack(Button::Primary, {{hound}}).value();
    const Bytes party = here.save_party(std::array{hound, hero});
    EXPECT_EQ(there.restore_entity(party).error().code, "not-a-save");

    for (const UuidPolicy policy : {UuidPolicy::Keep, UuidPolicy::Fresh}) {
        const std::vector<Entity> arrived = there.restore_party(party, policy).value().entities;
        ASSERT_EQ(arrived.size(), 2U);
        EXPECT_EQ(there.npc(arrived[0]).target(), arrived[1]);
        EXPECT_EQ(there.effects(arrived[0]).instances().at(0).source_uuid, there.uuid(arrived[1]));
        run_ticks(there, 11);
        EXPECT_EQ(there.stats(arrived[0]).get(stat::health), 28);
    }
    there.despawn(there.find(here.uuid(hero)).value());
    EXPECT_EQ(there.restore_party(party).error().code, "uuid-in-use");
    EXPECT_EQ(there.size(), 3U);
    EXPECT_THROW(std::ignore = here.save_party(std::array{hero, hero}), UsageError);
}

TEST_F(Travel, AnEntityIsSavedAsItLeaves) {
    here.stats(hero).set(stat::health, 42);
    Bytes from_hook;
    here.on_remove([&](Entity entity, RemoveReason /*reason*/) { from_hook = here.save_entity(entity); });
    std::optional<Holder> holder;
    here.add_system({.name = "logout"}, [&](Duration /*dt*/) { holder = here.unload(hero); });
    here.tick();

    for (const Bytes& save : {from_hook, here.save_entity(holder.value())})
        EXPECT_EQ(there.stats(there.restore_entity(save, UuidPolicy::Fresh).value().entity).get(stat::health), 42);
    EXPECT_THROW(std::ignore = there.save_entity(holder.value()), UsageError);
}

TEST_F(Travel, AHookAfterARestoreFindsEverybody) {
    std::vector<std::size_t> counts;
    there.on_restore([&, last = here.uuid(hound)](std::span<const Entity> restored) {
        EXPECT_TRUE(there.find(last));
        counts.push_back(restored.size());
    });
    there.restore_party(here.save_party(std::array{hero, hound})).value();
    here.spawn_player();
    there.restore(here.snapshot()).value();
    EXPECT_THAT(counts, ElementsAre(2, 3));
}

TEST_F(Travel, NobodyStaysIfAHookThrows) {
    int present = 0;
    bool is_full = true;
    there.on_add([&](Entity /*entity*/, AddReason /*reason*/) {
        if (++present == 2 && is_full) throw std::runtime_error{"no room"};
    });
    there.on_remove([&](Entity /*entity*/, RemoveReason /*reason*/) { --present; });
    const Bytes party = here.save_party(std::array{hound, hero, here.spawn_player()});
    EXPECT_THROW(std::ignore = there.restore_party(party), std::runtime_error);
    EXPECT_EQ(std::pair(there.size(), present), std::pair(std::size_t{0}, 0));

    there.spawn_player();
    const Bytes alone = here.save_entity(hero);
    EXPECT_THROW(std::ignore = there.restore_entity(alone), std::runtime_error);
    there.tick();
    is_full = false;
    EXPECT_TRUE(there.restore_entity(alone));
}

TEST_F(Travel, WhatAFailedArrivalDeferredIsDropped) {
    int pets = 0;
    there.on_add([&](Entity /*entity*/, AddReason /*reason*/) { there.defer([&] { ++pets; }); });
    there.on_add([](Entity /*entity*/, AddReason /*reason*/) { throw std::runtime_error{"no room"}; });
    EXPECT_THROW(std::ignore = there.restore_entity(here.save_entity(hero)), std::runtime_error);
    there.tick();
    EXPECT_EQ(pets, 0);
}

TEST_F(Travel, AHookFindsAClonedMemberByItsSavedUuid) {
    const Uuid saved = here.uuid(hero);
    std::optional<Entity> found;
    here.on_restore([&](std::span<const Entity> /*restored*/) { found = here.find(saved); });
    const auto clones = here.restore_party(here.save_party(std::array{hound, hero}), UuidPolicy::Fresh).value();
    EXPECT_EQ(found, clones.entities[1]);
    EXPECT_EQ(here.find(saved), hero);
}

TEST_F(Travel, APendingRecalculationStaysPending) {
    World first{assets}, second{assets, {.seed = 1}};
    const Entity traveller = first.spawn_player();
    first.gear(traveller).equip(GearSlot::Legs, "Kilt").value();
    const Entity arrived = second.restore_entity(first.save_entity(traveller)).value().entity;
    const StatId grit = second.find_stat("Grit").value();
    EXPECT_EQ(second.stats(arrived).max(grit), 30);
    second.tick();
    EXPECT_EQ(second.stats(arrived).max(grit), 40);
}

TEST_F(Travel, BoundsAreWorkedOutOnArrival) {
    here.effects(hero).apply("Big").value();
    here.effects(hero).apply("Bigger").value();
    EXPECT_EQ(here.stats(hero).max(stat::health), 600);
    World multiplying{assets, {.stacking = Stacking::Product}};
    EXPECT_EQ(multiplying.stats(multiplying.restore_entity(here.save_entity(hero)).value().entity).max(stat::health),
              900);
}

TEST_F(Travel, WorldsFromOneTemplateGetUuidsOfTheirOwn) {
    const Uuid known = here.uuid(hero);
    there.restore(here.snapshot()).value();
    there.reseed(7);
    there.restore(there.snapshot()).value();
    EXPECT_EQ(there.find(known), hero);

    here.spawn_npc("Hound").value();
    EXPECT_TRUE(here.restore_entity(there.save_entity(there.spawn_npc("Hound").value())));
}

}  // namespace
}  // namespace tickwell::test
