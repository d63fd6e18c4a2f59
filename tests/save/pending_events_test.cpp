#include "support/quest.hpp"

namespace tickwell::test {
namespace {

using testing::Field;

Files summoning(const std::string& beast) {
    return quest_pack({{"Roots/Summon",
                        "{'Interactions':[{'Type':'ChangeStat','StatModifiers':{'Grit':-5},'Next':{'Type':"
                        "'SpawnBeast','Beast':'" +
                            beast + "'}}]}"}});
}

TEST(PendingEvents, WhatWasPaidForIsReportedOnceAfterARestore) {
    for (const int edition : {1, 2}) {
        World world{load(summoning("Owl")), {.edition = edition}};
        const Entity hero = world.spawn_player();
        world.effects(hero).use("Summon").value();
        const std::uint64_t hash = world.hash();
        const Bytes save = world.snapshot();
        EXPECT_THAT(world.restore(save).value(), IsEmpty());
        EXPECT_EQ(std::pair(world.hash(), world.snapshot()), std::pair(hash, save));

        world.tick();
        ASSERT_THAT(world.events<InteractionReached>(), ElementsAre(Field(&InteractionReached::user, hero)));
        EXPECT_EQ(world.events<InteractionReached>()[0].fields["Beast"].text(), "Owl");

        World edited{load(summoning("Bat"))};
        EXPECT_THAT(edited.restore(save).value(), ElementsAre(Field(&Diagnostic::message, HasSubstr("`SpawnBeast`"))));
    }
}

TEST(PendingEvents, CombatsKeepAllThatTheySay) {
    World world{load(quest_pack()), {.edition = 2}};
    const Entity hero = world.spawn_player(), foe = world.spawn_player();
    const Uuid victim = world.uuid(foe);
    world.effects(hero).apply("Toxin").value();
    world.combat(foe).damage(500, "Void", hero);
    world.despawn(foe);

    World other{world.assets()};
    other.restore(world.snapshot()).value();
    other.tick();
    EXPECT_THAT(other.events<Died>(),
                ElementsAre(AllOf(Field(&Died::uuid, victim), Field(&Died::killer_uuid, world.uuid(hero)))));
    EXPECT_THAT(other.events<Hit>(), ElementsAre(AllOf(Field(&Hit::cause, "Void"), Field(&Hit::amount, 500))));
    EXPECT_THAT(other.events<EffectChanged>(),
                ElementsAre(Field(&EffectChanged::effect, world.assets().find_effect("Toxin").value())));
}

TEST(PendingEvents, AHostsAreKeptByACodecOrElseWarnedOf) {
    struct Shout {
        std::string words;
    };
    struct Whisper {};
    World world{load({})};
    world.add_event_codec<Shout>("shout", {[](const Shout& shout) { return shout.words; },
                                           [](std::string_view words) { return Shout{std::string{words}}; }});
    world.emit(Shout{"hey"});
    world.emit(Shout{"ho"});
    world.emit(Whisper{});
    const Bytes save = world.snapshot();

    EXPECT_THAT(world.restore(save).value(),
                ElementsAre(Field(&Diagnostic::message, testing::StartsWith("1 of the host's events"))));
    world.tick();
    EXPECT_THAT(world.events<Shout>(), ElementsAre(Field(&Shout::words, "hey"), Field(&Shout::words, "ho")));
    EXPECT_THAT(World{world.assets()}.restore(save).value(),
                ElementsAre(Field(&Diagnostic::message, testing::StartsWith("3 of"))));
}

TEST(Restore, WarnsOfAResourceThatHasNoCodec) {
    World world{load({})}, other{world.assets()};
    world.put_resource(std::string{"rain"});
    world.add_resource_codec<std::string>("weather",
                                          {std::identity{}, [](std::string_view text) { return std::string{text}; }});
    EXPECT_THAT(other.restore(world.snapshot()).value(),
                ElementsAre(Field(&Diagnostic::message, HasSubstr("`weather` has no codec"))));
    EXPECT_EQ(other.hash(), world.hash());
}

}  // namespace
}  // namespace tickwell::test
