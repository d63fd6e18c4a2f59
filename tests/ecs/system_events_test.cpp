#include "support/packs.hpp"

namespace tickwell::test {
namespace {

/// Each death kills the next two in line.
struct Plague {
    Plague() {
        for (int count = 0; count < 200; ++count) line.push_back(world.spawn_player());
    }
    void spread(const Died& death) {
        seen.push_back(death.entity);
        for (const std::size_t next : {2 * death.entity.index + 1, 2 * death.entity.index + 2})
            if (next < line.size()) world.actor(line[next]).damage(999);
    }
    /// Returns the deaths that the ticks reported.
    std::vector<Entity> run(int ticks) {
        std::vector<Entity> reported;
        world.actor(line[0]).damage(999);
        for (int tick = 0; tick < ticks; ++tick) {
            world.restore(world.snapshot()).value();
            world.tick();
            for (const Died& death : world.events<Died>()) reported.push_back(death.entity);
        }
        return reported;
    }

    World world{load_assets().value()};
    std::vector<Entity> line, seen;
};

TEST(SystemEvents, ALoopThatCausesMoreGetsEachOnce) {
    Plague plague;
    plague.world.add_system({.name = "plague"}, [&](Duration /*dt*/) {
        for (const Died& death : plague.world.events<Died>()) plague.spread(death);
    });
    EXPECT_EQ(plague.run(10), plague.line);
    EXPECT_EQ(plague.seen, plague.line);
}

TEST(SystemEvents, AskingAgainGivesThemInTheSameTick) {
    Plague plague;
    plague.world.add_system({.name = "plague"}, [&](Duration /*dt*/) {
        const std::span<const Died> first = plague.world.events<Died>();
        for (std::size_t next = 0; next < plague.world.events<Died>().size(); ++next)
            plague.spread(plague.world.events<Died>()[next]);
        EXPECT_EQ(first[0].entity, plague.line[0]);
    });
    EXPECT_EQ(plague.run(1), plague.line);
}

TEST(SystemEvents, OthersGetWhatAReaderCausesInTheSameTick) {
    struct Parcel {
        std::vector<std::unique_ptr<int>> contents;
    };
    Plague plague;
    World& world = plague.world;
    std::vector<std::size_t> own, later;
    world.add_system({.name = "first"}, [&](Duration /*dt*/) {
        own.push_back(world.events<Died>().size() + world.events<Parcel>().size());
        if (own.size() > 1) return;
        world.actor(plague.line[0]).damage(999);
        world.emit(Parcel{});
    });
    world.add_system({.name = "second", .after = {"first"}}, [&](Duration /*dt*/) {
        later.push_back(world.events<Died>().size() + world.events<Parcel>().size());
    });
    world.tick();
    EXPECT_EQ(world.events<Died>().size(), 1U);
    EXPECT_THAT(world.upcoming_events<Died>(), IsEmpty());
    run_ticks(world, 2);
    EXPECT_THAT(own, ElementsAre(0, 2, 0));
    EXPECT_THAT(later, ElementsAre(2, 0, 0));
}

TEST(Deferred, ACommandDoesNotOutliveARestore) {
    World world{load_assets().value()};
    const Entity hero = world.spawn_player();
    const Bytes before = world.snapshot();
    bool fails = true;
    world.add_entity_system({.name = "clumsy"}, [&](Duration /*dt*/, Entity entity) {
        if (!std::exchange(fails, false)) return;
        world.defer([&world, entity] { world.despawn(entity); });
        throw std::runtime_error{"slipped"};
    });
    EXPECT_THROW(world.tick(), std::runtime_error);
    world.restore(before).value();
    world.tick();
    EXPECT_TRUE(world.contains(hero));
}

TEST(ConstWorld, HasEachAndTryStats) {
    struct Gold {
        int coins;
    };
    struct Unused {};
    World world{load_assets().value()};
    const Entity rich = world.spawn_player(), gone = world.spawn_player();
    world.put(rich, Gold{7});
    world.despawn(gone);

    const World& viewed = world;
    int total = 0;
    viewed.each<Gold>([&](Entity /*entity*/, const Gold& gold) { total += gold.coins; }, Without<Unused>{});
    viewed.each<Gold, Unused>([&](Entity /*entity*/, const Gold& /*gold*/, const Unused& /*unused*/) { total = -1; });
    EXPECT_EQ(total, 7);
    EXPECT_EQ(viewed.try_stats(rich).value().get(stat::health), 100);
    EXPECT_FALSE(viewed.try_stats(gone));
}

}  // namespace
}  // namespace tickwell::test
