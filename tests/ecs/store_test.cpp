#include "support/packs.hpp"

namespace tickwell::test {
namespace {

struct Armed {
    int damage;
};
struct Asleep {};

class StoreTest : public testing::Test {
protected:
    World world{load({})};
    Entity first = world.spawn_player(), second = world.spawn_player();
};

TEST_F(StoreTest, ADeadHandleStaysDeadWhenItsSlotIsUsedAgain) {
    const Uuid uuid = world.uuid(first);
    world.put(first, Armed{1});
    world.despawn(first);
    const Entity heir = world.spawn_player();
    EXPECT_EQ(heir.index, first.index);
    EXPECT_FALSE(world.contains(first) || world.contains({}) || world.find(uuid) || world.try_get<Armed>(heir));
    EXPECT_THROW(world.despawn(first), UsageError);
    EXPECT_THROW(world.put(first, Armed{}), UsageError);
    EXPECT_THROW(std::ignore = world.get<Armed>(heir), UsageError);
}

TEST_F(StoreTest, UuidsComeFromTheSeedOrTheHost) {
    World same{load({})}, other{load({}), {.seed = 1}};
    EXPECT_EQ(same.uuid(same.spawn_player()), world.uuid(first));
    EXPECT_NE(other.uuid(other.spawn_player()), world.uuid(first));
    const Entity named = world.spawn_player(Uuid{1, 2});
    EXPECT_EQ(world.find({1, 2}), named);
    EXPECT_EQ(to_string(world.uuid(named)), "00000000-0000-0001-0000-000000000002");
    EXPECT_THROW(world.spawn_player(Uuid{1, 2}), UsageError);
}

TEST_F(StoreTest, AHolderCarriesAnEntityWithItsCountdownsFrozen) {
    std::vector<std::string> hooks;
    world.on_add([&](Entity, AddReason reason) { hooks.emplace_back(reason == AddReason::Load ? "load" : "spawn"); });
    world.on_remove(
        [&](Entity, RemoveReason reason) { hooks.emplace_back(reason == RemoveReason::Unload ? "unload" : "remove"); });
    world.put(first, Armed{7});
    world.stats(first).set(stat::oxygen, 0);
    Holder holder = world.unload(first);
    run_ticks(world, 100);
    EXPECT_EQ(world.size(), 1U);
    const Entity back = world.load(std::move(holder));
    EXPECT_NE(back, first);
    EXPECT_EQ(world.get<Armed>(back).damage, 7);
    EXPECT_EQ(world.stats(back).get(stat::oxygen), 0);
    world.despawn(back);
    world.spawn_player();
    EXPECT_THAT(hooks, ElementsAre("unload", "load", "remove", "spawn"));
}

TEST_F(StoreTest, ADroppedHolderFreesItsSlotAndAnotherWorldRefusesIt) {
    World other{load({})};
    EXPECT_THROW(other.load(world.unload(first)), UsageError);
    EXPECT_EQ(world.spawn_player().index, first.index);
}

TEST_F(StoreTest, ComponentsMayBeNamedAsConstAndReplacedInsideAQuery) {
    world.put(first, Armed{1});
    world.each<const Armed>([&](Entity entity, auto& armed) {
        static_assert(std::is_const_v<std::remove_reference_t<decltype(armed)>>);
        world.put(entity, Armed{armed.damage + 1});
        EXPECT_THROW(world.put(second, Armed{}), UsageError);
    });
    EXPECT_EQ(world.try_get<const Armed>(first)->damage, 2);
    EXPECT_THAT([&] { std::ignore = world.get<Armed>(second); },
                testing::ThrowsMessage<UsageError>(HasSubstr("Armed")));
    EXPECT_THAT([&] { std::ignore = world.get<Armed>({}); }, testing::ThrowsMessage<UsageError>(HasSubstr("is dead")));
}

TEST_F(StoreTest, AConstWorldCanBeRead) {
    world.actor(first).damage(30);
    const World& seen = world;
    EXPECT_EQ(seen.stats(first).get(stat::health), 70);
    EXPECT_TRUE(seen.actor(first).alive());
    EXPECT_EQ(seen.clock().ticks(), 0U);
    EXPECT_EQ(explain_stat(seen, first, stat::health).rules.size(), 2U);
}

TEST_F(StoreTest, ABatchIsAPlainLoopAlsoOverRepeatsAndDeadHandles) {
    std::vector<Entity> targets(20, first);
    targets[3] = {999'999, 1};
    targets[19] = second;
    world.batch(targets, stat::health, [&](std::size_t index) {
        if (world.contains(targets[index])) world.actor(targets[index]).damage(2);
    });
    EXPECT_EQ(world.stats(first).get(stat::health), 100 - 18 * 2);
    EXPECT_EQ(world.stats(second).get(stat::health), 98);
    EXPECT_THROW(world.batch(targets, StatId{999}, [](std::size_t) {}), UsageError);
}

TEST_F(StoreTest, QueriesRefuseStructuralChangesAndRunDeferredOnes) {
    world.put(first, Armed{1});
    world.put(second, Armed{2});
    world.put(second, Asleep{});
    int total = 0;
    world.each<Armed>(
        [&](Entity entity, Armed& armed) {
            total += armed.damage;
            EXPECT_THROW(world.despawn(entity), UsageError);
            EXPECT_THROW(world.remove<Armed>(entity), UsageError);
            EXPECT_THROW(world.tick(), UsageError);
            for (int twice = 0; twice < 2; ++twice) world.defer(entity, [&](Entity doomed) { world.despawn(doomed); });
        },
        Without<Asleep>{});
    EXPECT_EQ(total, 1);
    EXPECT_THAT(world.entities(), ElementsAre(second));
}

TEST_F(StoreTest, SystemsRunInTheOrderThatTheyAskFor) {
    std::string order;
    world.add_system({.name = "late", .after = {systems::changes}}, [&](Duration) { order += 'L'; });
    world.add_system({.name = "usual"}, [&](Duration) { order += 'U'; });
    world.add_system({.name = "early", .before = {systems::regenerate}}, [&](Duration) { order += 'E'; });
    world.add_system({.name = "slow", .interval = 50ms},
                     [&](Duration dt) { order += dt == Duration{1s} / 15 ? 'S' : '?'; });
    run_ticks(world, 2);
    EXPECT_EQ(order, "EULEUSL");
    const auto add_cycle = [&] {
        world.add_system({.name = "loop", .after = {"late"}, .before = {"early"}}, [](Duration) {});
    };
    EXPECT_THAT(add_cycle, testing::ThrowsMessage<UsageError>(HasSubstr("loop after late")));
    EXPECT_THROW(world.add_system({.name = "usual"}, [](Duration) {}), UsageError);
    world.add_system({.name = "orphan", .after = {"nobody"}}, [](Duration) {});
    EXPECT_THROW(world.tick(), UsageError);
}

TEST_F(StoreTest, EventsBetweenTicksAreReportedWithTheNext) {
    EXPECT_THROW(std::ignore = world.resource<Armed>(), UsageError);
    world.put_resource(Armed{3});
    world.emit(world.resource<Armed>());
    EXPECT_THAT(world.events<Armed>(), IsEmpty());
    world.tick();
    EXPECT_EQ(world.events<Armed>().size(), 1U);
    world.tick();
    EXPECT_THAT(world.events<Armed>(), IsEmpty());
}

TEST_F(StoreTest, AssigningToAHolderDestroysTheEntityThatItHeld) {
    const Uuid kept = world.uuid(second);
    Holder holder = world.unload(first);
    holder = world.unload(second);
    EXPECT_EQ(world.spawn_player().index, first.index);
    EXPECT_EQ(world.uuid(world.load(std::move(holder))), kept);
}

TEST_F(StoreTest, AQueryOfNoComponentsVisitsAllThatAreNotExcluded) {
    const Entity third = world.spawn_player();
    world.put(second, Asleep{});
    std::vector<Entity> visited;
    world.each([&](Entity entity) { visited.push_back(entity); }, Without<Asleep>{});
    EXPECT_THAT(visited, ElementsAre(first, third));
}

TEST(Store, NeverMintsAUuidThatAGuestHasBrought) {
    World home{load({})}, twin{home.assets()};
    twin.spawn_player();
    const Uuid second = twin.uuid(twin.spawn_player());
    home.spawn_player(second);
    EXPECT_NE(home.uuid(home.spawn_player()), second);
}

}  // namespace
}  // namespace tickwell::test
