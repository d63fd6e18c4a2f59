#include "support/play.hpp"

namespace tickwell::test {
namespace {

using testing::Field;

TEST(Death, IsNamedAfterARoleChange) {
    World world{load(
        {{"Roles/Calf", R"({"Type":"Generic","MaxHealth":9})"}, {"Roles/Cow", R"({"Type":"Generic","MaxHealth":9})"}})};
    const Entity hero = world.spawn_player(), calf = world.spawn_npc("Calf").value();
    const Uuid victim = world.uuid(calf);
    world.npc(calf).request_role("Cow").value();
    world.actor(calf).damage(999, hero);
    world.tick();

    ASSERT_THAT(world.events<Died>(),
                ElementsAre(AllOf(Field(&Died::uuid, victim), Field(&Died::killer_uuid, world.uuid(hero)))));
    const auto [entity] = world.events<Died>()[0];
    EXPECT_EQ(entity, calf);
    EXPECT_FALSE(world.actor(world.find(victim).value()).alive());
}

TEST(Death, IsReportedOnlyByTheWorldInWhichItHappened) {
    World here{load({})}, there{here.assets(), {.seed = 1}};
    const Entity hero = here.spawn_player();
    const Uuid victim = here.uuid(hero);
    here.stats(hero).minimize(stat::health);
    const Entity arrived = there.restore_entity(here.save_entity(hero)).value().entity;
    here.despawn(hero);
    here.tick();
    there.tick();

    EXPECT_THAT(here.events<Died>(),
                ElementsAre(AllOf(Field(&Died::uuid, victim), Field(&Died::killer_uuid, std::nullopt))));
    EXPECT_THAT(there.events<Died>(), IsEmpty());
    EXPECT_FALSE(there.actor(arrived).alive());
}

TEST(Revive, GivesHealthAndResetsNothing) {
    Play play;
    play(
        "spawn a; stat set a Oxygen 7; damage a 999; revive a --health 5; expect a.alive == true; expect a.Health == "
        "5");
    play(
        "expect a.Oxygen == 7; revive a --health 50; expect a.Health == 5; damage a 5; revive a; expect a.Health == 1");
    EXPECT_THAT(play.refusal("damage a 1; revive a --health 0"), HasSubstr("must be above the min, 0"));
    play("expect a.alive == false");
}

}  // namespace
}  // namespace tickwell::test
