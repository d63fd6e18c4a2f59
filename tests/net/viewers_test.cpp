#include "support/connection.hpp"

namespace tickwell::test {
namespace {

using testing::Field;

const Files one_cow{{"Roles/Cow", R"({"Type":"Generic","MaxHealth":30})"}};

TEST(Viewers, NeverBecomeAnNpcThatHasTheirUuid) {
    World world{load(one_cow)}, other{world.assets()};
    const Entity hero = world.spawn_player(), cow = other.spawn_npc("Cow").value();
    ASSERT_EQ(world.uuid(hero), other.uuid(cow));
    Connection client{world, hero};
    client.tick();
    const Bytes own = world.snapshot();

    EXPECT_THAT(world.restore(other.snapshot()).value(), ElementsAre(Field(&Diagnostic::code, "viewer-lost")));
    world.tracker().show(client.viewer, cow);
    client.send(client.replica.predict({stat::health, Operation::Add, -5}));
    client.tick();
    EXPECT_EQ(world.stats(cow).get(stat::health), 30);
    EXPECT_EQ(client.replica.self(), std::nullopt);
    EXPECT_EQ(client.replica.answers()[0].refusal.value().code, "absent");

    EXPECT_THAT(world.restore(own).value(), IsEmpty());
    client.tick();
    EXPECT_EQ(client.shown(stat::health), 100);
}

TEST(Viewers, FindTheirPlayerAgainAfterARollback) {
    World world{load(one_cow)};
    const Entity hero = world.spawn_player();
    Connection client{world, hero};
    world.tracker().show(client.viewer, world.spawn_npc("Cow").value());
    const Bytes before = world.snapshot();
    world.despawn(hero);
    client.tick();

    EXPECT_THAT(world.restore(before).value(), IsEmpty());
    client.send(client.replica.predict({stat::health, Operation::Add, -5}));
    client.tick();
    EXPECT_EQ(client.shown(stat::health), 95);
    EXPECT_EQ(client.replica.entities().size(), 2U);
}

TEST(Viewers, HearOfADilationThatALateSystemSets) {
    World world{load({})};
    Connection client{world, world.spawn_player()};
    client.tick();
    world.add_system({.name = "slow motion", .after = {systems::changes}}, [&](Duration /*dt*/) {
        if (world.clock().dilation() == 1) world.clock().set_dilation(0.5).value();
    });
    client.tick();
    client.tick();
    EXPECT_EQ(client.replica.dilation(), 0.5);
}

TEST(Viewers, LoseSightOfAnUnloadedEntityByItsId) {
    World world{load(one_cow)};
    Connection client{world, world.spawn_player()};
    const Entity cow = world.spawn_npc("Cow").value();
    const NetworkId id = world.tracker().show(client.viewer, cow);
    client.tick();
    EXPECT_EQ(world.tracker().find(client.viewer, id), cow);

    const Holder holder = world.unload(cow);
    EXPECT_EQ(world.tracker().find(client.viewer, id), std::nullopt);
    world.tracker().hide(client.viewer, id);
    world.tracker().hide(client.viewer, client.self());
    client.tick();
    EXPECT_THAT(client.replica.entities(), ElementsAre(Field(&ReplicatedEntity::id, client.self())));
}

TEST(Requests, OnlyNamedStatsMayBeSpentAndBothEndsLearnWhy) {
    World world{load({})};
    Connection client{world, world.spawn_player()};
    world.tracker().restrict_spending_to({stat::stamina});
    for (const StatRequest& request : {StatRequest{stat::health, Operation::Add, -1},
                                       {stat::stamina, Operation::Add, -4},
                                       {stat::stamina, Operation::Add, -7}})
        client.send(client.replica.predict(request));
    client.tick();

    std::vector<std::string> at_client, at_host;
    for (const RequestAnswer& answer : client.replica.answers())
        at_client.push_back(answer.refusal.value_or(Diagnostic{}).message);
    for (const auto& event : world.events<RequestDecided>())
        at_host.push_back(event.refusal.value_or(Diagnostic{}).message);
    EXPECT_THAT(at_client, ElementsAre("`Health` may not be spent", "", "it needs 7 of `Stamina`, and has 6"));
    EXPECT_EQ(at_host, at_client);
    EXPECT_EQ(client.replica.answers().back().number, client.replica.last_request());
}

}  // namespace
}  // namespace tickwell::test
