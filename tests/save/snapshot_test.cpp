#include <cstring>

#include "core/numbers.hpp"
#include "support/mayhem.hpp"

namespace tickwell::test {
namespace {

struct MayhemWorld : World {
    explicit MayhemWorld(const Assets& packs, const WorldOptions& options = {}) : World(packs, options) {
        save_tags(*this);
        add_system({.name = "tax", .interval = 700ms}, [this](Duration) {
            each<Tag>([this](Entity entity, Tag&) { stats(entity).subtract(stat::oxygen, 1); });
        });
    }
};

/// With its checksum made right again.
Bytes resealed(Bytes bytes) {
    const std::uint64_t checksum = detail::hash_bytes(std::string_view{bytes}.substr(0, bytes.size() - 8));
    std::memcpy(&bytes[bytes.size() - 8], &checksum, 8);
    return bytes;
}

Bytes small_snapshot(const Assets& assets) {
    MayhemWorld world{assets};
    Dice dice{5};
    meddle_and_tick(world, dice, 60);
    return world.snapshot();
}

TEST(Snapshots, ARestoredWorldGoesOnLikeOneThatNeverStopped) {
    const Assets assets = mayhem_assets();
    for (std::uint64_t seed = 1; seed <= 25; ++seed) {
        Dice dice{seed};
        MayhemWorld unbroken{assets, {.seed = seed, .stacking = static_cast<Stacking>(seed % 2)}}, restored{assets};
        meddle_and_tick(unbroken, dice, static_cast<int>(dice.below(300)));
        restored.spawn_npc("Goose").value();
        EXPECT_THAT(restored.restore(unbroken.snapshot()).value(), IsEmpty());
        if (seed % 3 == 0) restored.reload(assets).value();
        ASSERT_EQ(restored.hash(), unbroken.hash()) << seed;
        Dice same = dice;
        const std::uint64_t before = unbroken.hash();
        meddle_and_tick(unbroken, dice, 150);
        meddle_and_tick(restored, same, 150);
        ASSERT_EQ(restored.hash(), unbroken.hash()) << seed;
        ASSERT_NE(unbroken.hash(), before);
        for (const Entity entity : unbroken.entities())
            for (const StatId stat : assets.stats())
                ASSERT_EQ(restored.stats(entity).get(stat), unbroken.stats(entity).get(stat));
    }
}

TEST(Snapshots, EveryTruncationAndFlippedByteIsRefused) {
    const Assets assets = mayhem_assets();
    const Bytes whole = small_snapshot(assets);
    MayhemWorld world{assets};
    world.spawn_player();
    const std::uint64_t before = world.hash();
    for (std::size_t at = 0; at < whole.size(); ++at) {
        ASSERT_THAT(world.restore(whole.substr(0, at)).error().message, HasSubstr("cut short"));
        for (const int flip : {0x01, 0x80, 0xFF}) {
            Bytes damaged = whole;
            damaged[at] = static_cast<char>(damaged[at] ^ flip);
            ASSERT_FALSE(world.restore(damaged)) << at;
        }
    }
    Bytes newer = whole;
    newer[8] = 3;
    EXPECT_EQ(world.restore(resealed(newer)).error().code, "newer-save");
    EXPECT_EQ(world.restore("PK\3\4").error().code, "not-a-save");
    EXPECT_EQ(world.restore(world.save_entity(world.entities()[0])).error().code, "not-a-save");
    EXPECT_EQ(world.restore_entity(whole).error().code, "not-a-save");
    EXPECT_EQ(world.hash(), before);
}

TEST(Snapshots, DamageUnderARightChecksumIsRefusedOrHarmless) {
    const Assets assets = mayhem_assets();
    const Bytes whole = small_snapshot(assets);
    MayhemWorld world{assets};
    Dice dice{9};
    for (int round = 0; round < 300; ++round) {
        Bytes damaged = whole;
        damaged[21 + dice.below(whole.size() - 29)] = static_cast<char>(dice.below(256));
        const std::uint64_t before = world.hash();
        if (world.restore(resealed(damaged)))
            world.tick();
        else
            ASSERT_EQ(world.hash(), before);
    }
}

TEST(Snapshots, UnloadedEntitiesComeBackInNewHolders) {
    World world{load({})};
    const Entity entity = world.spawn_player();
    world.stats(entity).set(stat::health, 12);
    Holder old = world.unload(entity);
    world.restore(world.snapshot()).value();
    std::vector<Holder> holders = world.take_unloaded();
    ASSERT_EQ(holders.size(), 1U);
    EXPECT_THROW(world.load(std::move(old)), UsageError);
    EXPECT_EQ(world.stats(world.load(std::move(holders[0]))).get(stat::health), 12);
}

TEST(Snapshots, AHostsDataWaitsForItsCodecAndMayBeRefusedByIt) {
    World saver{load({})}, relay{load({})}, reader{load({})}, picky{load({})};
    save_tags(saver);
    save_tags(reader);
    picky.add_component_codec<Tag>("tag",
                                   {[](const Tag&) { return ""; }, [](std::string_view) { return std::nullopt; }});
    const Entity entity = saver.spawn_player();
    saver.put(entity, Tag{"kept"});
    EXPECT_EQ(relay.restore(saver.snapshot()).value().size(), 1U);
    reader.restore(relay.snapshot()).value();
    EXPECT_EQ(reader.get<Tag>(entity).text, "kept");
    EXPECT_THAT(picky.restore(saver.snapshot()).error().message, HasSubstr("cannot read its `tag`"));
    EXPECT_THROW(save_tags(saver), UsageError);
    saver.add_system({.name = "saver"}, [&](Duration) { std::ignore = saver.snapshot(); });
    EXPECT_THROW(saver.tick(), UsageError);
}

TEST(Snapshots, OneEntityKeepsItsAgesInAnotherWorld) {
    const Assets assets = mayhem_assets();
    const StatId focus = assets.find_stat("Focus").value();
    World here{assets}, there{assets, {.seed = 1}};
    there.actor(there.spawn_player()).damage(1);
    run_ticks(there, 1000);
    there.clock().set_day_time(0).value();
    const Entity hero = here.spawn_player(), calf = here.spawn_npc("Wild_Calf").value();
    here.tick(2 * 2880s);
    here.actor(hero).damage(1);
    here.stats(hero).set(focus, 10);
    run_ticks(here, 50);

    const Entity guest = there.restore_entity(here.save_entity(hero)).value().entity;
    EXPECT_EQ(there.uuid(guest), here.uuid(hero));
    for (int tick = 0; tick < 100; ++tick) {
        here.tick();
        there.tick();
        ASSERT_EQ(there.stats(guest).get(focus), here.stats(hero).get(focus));
    }
    EXPECT_EQ(there.stats(guest).get(focus), 18);
    EXPECT_EQ(there.restore_entity(here.save_entity(hero)).error().code, "uuid-in-use");
    EXPECT_NE(there.uuid(there.restore_entity(here.save_entity(hero), UuidPolicy::Fresh).value().entity),
              here.uuid(hero));

    there.restore_entity(here.save_entity(calf)).value();
    there.tick(2800s);
    EXPECT_THAT(there.events<RoleChanged>(), IsEmpty());
    there.tick(80s);
    EXPECT_EQ(there.events<RoleChanged>().size(), 1U);
}

}  // namespace
}  // namespace tickwell::test
