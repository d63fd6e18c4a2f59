#include "npc/roles.hpp"

namespace tickwell::test {
namespace {

struct Leash {};
struct Brand {};

class RoleChangeTest : public testing::Test {
protected:
    Entity handle() { return world.find(uuid).value_or(Entity{}); }

    World world{load({{"Roles/Wolf", R"({"Type":"Generic","MaxHealth":103,"Appearance":"Wolf","Invulnerable":true})"},
                      {"Roles/Cub", role(when("{'Type':'State','State':'B.Sub'}"))},
                      {"Roles/Idea", R"({"Type":"Abstract"})"},
                      {"Roles/Broken", "{"}})};
    Entity wolf = world.spawn_npc("Wolf").value();
    Uuid uuid = world.uuid(wolf);
};

TEST_F(RoleChangeTest, UnloadsStripsAndLoadsUnderANewHandle) {
    std::vector<std::string> steps;
    world.make_role_scoped<Leash>();
    world.put(wolf, Leash{});
    world.put(wolf, Brand{});
    const auto describe = [&](Entity entity) {
        return world.npc(entity).role() + " " + world.npc(entity).appearance() +
               (world.try_get<Leash>(entity) ? " leashed" : "");
    };
    world.on_remove([&](Entity entity, RemoveReason reason) {
        steps.push_back(reason == RemoveReason::Unload ? describe(entity) : "");
    });
    world.on_add(
        [&](Entity entity, AddReason reason) { steps.push_back(reason == AddReason::Load ? describe(entity) : ""); });
    world.npc(wolf).request_role("Cub", {.state = "B.Sub"}).value();
    EXPECT_TRUE(world.npc(wolf).role_change_requested());
    world.tick();
    EXPECT_THAT(steps, ElementsAre("Wolf Wolf leashed", "Cub Wolf"));
    const RoleChanged event = world.events<RoleChanged>()[0];
    EXPECT_EQ(std::tie(event.before, event.after, event.uuid, event.from, event.to),
              std::tuple(wolf, handle(), uuid, "Wolf", "Cub"));
    EXPECT_FALSE(world.contains(wolf) || world.actor(handle()).invulnerable());
    EXPECT_TRUE(world.try_get<Brand>(handle()));
    EXPECT_EQ(world.npc(handle()).state() + world.npc(handle()).appearance(), "B.Sub");
}

TEST_F(RoleChangeTest, ARefusedChangeLeavesTheNpcExactlyAsItWas) {
    const std::uint64_t before = world.hash();
    for (const char* refused : {"Nobody", "Idea", "Broken"}) EXPECT_FALSE(world.npc(wolf).request_role(refused));
    EXPECT_FALSE(world.npc(wolf).set_state("Nowhere"));
    EXPECT_EQ(world.hash(), before);
    EXPECT_THROW(std::ignore = world.npc(world.spawn_player()).role(), UsageError);
}

TEST_F(RoleChangeTest, AnUnknownStateLeavesItInStartStateWithAWarning) {
    world.npc(wolf).request_role("Cub", {.state = "Z"}).value();
    world.tick();
    EXPECT_EQ(world.npc(handle()).state(), "A.Default");
    EXPECT_EQ(world.events<Warning>().size(), 1U);
}

TEST_F(RoleChangeTest, ARequestDoesNotHitTheEntityThatTookItsSlot) {
    world.npc(wolf).request_role("Cub").value();
    world.despawn(wolf);
    const Entity heir = world.spawn_npc("Wolf").value();
    world.tick();
    EXPECT_EQ(heir.index, wolf.index);
    EXPECT_EQ(world.npc(heir).role(), "Wolf");
}

TEST_F(RoleChangeTest, ARequestFromAHookWaitsForTheNextTick) {
    world.on_add([&](Entity entity, AddReason) { world.npc(entity).request_role("Cub").value(); });
    world.npc(wolf).request_role("Cub").value();
    for (int tick = 0; tick < 3; ++tick) {
        world.tick();
        EXPECT_EQ(world.events<RoleChanged>().size(), 1U);
    }
}

TEST_F(RoleChangeTest, AHookThatThrowsLosesNoRequest) {
    bool throws = true;
    world.on_remove([&](Entity, RemoveReason) {
        if (std::exchange(throws, false)) throw std::runtime_error{"the host's"};
    });
    world.npc(wolf).request_role("Cub").value();
    EXPECT_THROW(world.tick(), std::runtime_error);
    world.tick();
    EXPECT_EQ(world.npc(handle()).role(), "Cub");
}

TEST_F(RoleChangeTest, AnAddHookThatThrowsLeavesTheChangeComplete) {
    world.on_add([](Entity, AddReason) { throw std::runtime_error{"the host's"}; });
    world.npc(wolf).request_role("Cub", {.state = "B.Sub"}).value();
    EXPECT_THROW(world.tick(), std::runtime_error);
    world.tick();
    EXPECT_EQ(world.npc(handle()).role() + " " + world.npc(handle()).state(), "Cub B.Sub");
}

TEST_F(RoleChangeTest, NeitherModifiersNorHealthDriftAndTheDeadStayDead) {
    world.stats(wolf).put_modifier(stat::health, "collar", {20});
    for (int round = 0; round < 101; ++round) {
        world.npc(handle()).request_role(round % 2 == 0 ? "Cub" : "Wolf").value();
        world.tick();
        ASSERT_EQ(world.stats(handle()).get(stat::health), round % 2 == 0 ? 30 : 123);
    }
    EXPECT_EQ(world.stats(handle()).modifiers(stat::health).size(), 2U);
    world.actor(handle()).damage(999);
    world.npc(handle()).request_role("Wolf").value();
    world.tick();
    EXPECT_EQ(world.stats(handle()).get(stat::health), 0);
}

TEST_F(RoleChangeTest, RandomChangesLoseAndDoubleNobody) {
    struct Expected {
        std::string role, requested{};
    };
    std::map<Uuid, Expected> herd{{uuid, {"Wolf"}}};
    std::vector<Entity> stale;
    Dice dice{3};
    for (int step = 0; step < 5000; ++step) {
        auto& [id, expected] = *std::next(herd.begin(), static_cast<std::ptrdiff_t>(dice.below(herd.size())));
        const Entity entity = world.find(id).value_or(Entity{});
        const std::string role = dice.pick({"Wolf", "Cub"});
        ASSERT_EQ(world.npc(entity).role(), expected.role);
        if (dice.one_in(2)) {
            world.npc(entity).request_role(role).value();
            if (expected.requested.empty()) expected.requested = role;
        } else if (dice.one_in(8)) {
            world.load(world.unload(stale.emplace_back(entity)));
            expected.requested.clear();
        } else if (dice.one_in(3)) {
            herd[world.uuid(world.spawn_npc(role).value())] = {role};
        } else if (dice.one_in(2) && herd.size() > 20) {
            world.despawn(stale.emplace_back(entity));
            herd.erase(Uuid{id});
        } else {
            for (auto& [each, state] : herd)
                if (!state.requested.empty()) {
                    state.role = std::exchange(state.requested, "");
                    stale.push_back(world.find(each).value_or(Entity{}));
                }
            world.tick();
        }
        ASSERT_EQ(world.size(), herd.size());
    }
    EXPECT_TRUE(std::ranges::none_of(stale, [&](Entity entity) { return world.contains(entity); }));
}

}  // namespace
}  // namespace tickwell::test
