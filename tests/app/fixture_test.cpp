#include "storage/save_file.hpp"
#include "support/mayhem.hpp"

namespace tickwell::test {
namespace {

struct Purse {
    std::string coins;
};

struct FixtureWorld : World {
    explicit FixtureWorld(const WorldOptions& options = {})
        : World(load_assets({in_project("tests/fixtures/format-1")}, mayhem_types()).value(), options) {
        save_tags(*this);
        add_resource_codec<Purse>("purse", {[](const Purse& purse) { return purse.coins; },
                                            [](std::string_view bytes) { return Purse{std::string{bytes}}; }});
        add_system({.name = "slow", .interval = 1h}, [](Duration) {});
    }
};

/// The calls that made format-1.save. They leave every kind of state behind, and must never change.
Holder relive(World& world) {
    const StatId focus = world.assets().find_stat("Focus").value();
    const Entity hero = world.spawn_player(Uuid{1, 2}), gone = world.spawn_player(), away = world.spawn_player(),
                 dying = world.spawn_player();
    const Entity goose = world.spawn_npc("Goose").value(), gander = world.spawn_npc("Goose").value();
    world.put(hero, Tag{"hero"});
    world.put_resource(Purse{"12"});
    world.clock().set_settings({100, 50, 8}).value();
    world.clock().set_day_time(0.7777).value();
    world.clock().set_dilation(1.5).value();
    world.gear(hero).equip(GearSlot::Chest, "Troll_Hide", {.broken = true}).value();
    world.stats(hero).put_modifier(stat::health, "ring", {1.5, Calculation::Multiplicative});
    world.stats(hero).put_modifier(stat::oxygen, "cap", {.custom = "cap", .arguments = {80}});
    world.effects(hero).apply("Nightshade").value();
    Actor actor = world.actor(hero);
    actor.set_environment("Desert");
    actor.set_stand_in("Blessed", true);
    actor.set_position({1, 2, 3});
    for (const bool on : {true, false}) actor.set_flag(Flag::Charging, on);
    actor.set_flag(Flag::Sprinting, true);
    run_ticks(world, 20);
    world.actor(goose).damage(5, hero);
    world.npc(goose).interact(hero);
    world.stats(hero).minimize(focus);
    world.tick();
    world.post({Stimulus::Kind::Block, "Damage", {}, hero});
    world.npc(gander).interact(hero);
    world.npc(gander).request_role("Goose", {false, "Alarmed"}).value();
    world.gear(hero).equip(GearSlot::Weapon, "Dagger").value();
    world.stats(dying).minimize(focus);
    world.actor(dying).damage(999);
    world.spawn_npc("Goose").value();
    world.despawn(gone);
    world.clock().set_paused(true);
    return world.unload(away);
}

// Every later format must keep this passing, with the file as it is.
TEST(Fixture, AFormat1SaveOpensWhole) {
    FixtureWorld relived{{.tick_rate = 20, .seed = 9, .stacking = Stacking::Product}}, restored;
    const Holder away = relive(relived);

    app::SaveFile{in_project("tests/fixtures/format-1.save")}.read({}, [&](const app::Checkpoint& checkpoint) {
        EXPECT_EQ(inspect_save(checkpoint.snapshot).value().format, 1U);
        EXPECT_THAT(restored.restore(checkpoint.snapshot).value(), IsEmpty());
        return Result<>{};
    });
    const std::vector<Holder> holders = restored.take_unloaded();
    EXPECT_EQ(holders.at(0).uuid(), away.uuid());
    EXPECT_EQ(restored.resource<Purse>().coins, "12");
    EXPECT_EQ(restored.stats(restored.find({1, 2}).value_or(Entity{})).max(stat::health), (100 + 30 * 0.75F) * 1.5F);
    for (int tick = 0; tick < 200; ++tick) {
        ASSERT_EQ(restored.hash(), relived.hash()) << tick;
        restored.tick();
        relived.tick();
    }
}

Assets format_2_assets() { return load_assets({in_project("tests/fixtures/format-2")}).value(); }

/// The calls that made format-2.save, which must never change either. They leave a fight in full swing.
void relive_fight(World& world) {
    const Entity hero = world.spawn_player(Uuid{1, 2}), squire = world.spawn_player();
    const Entity queen = world.spawn_npc("Queen").value();
    for (const Entity player : {hero, squire}) world.gear(player).equip(GearSlot::Weapon, "Flail").value();
    world.combat(hero).attack(Button::Primary, {{queen}, 100ms, 30}).value();
    world.combat(squire).press(Button::Secondary, {.hold = 5s}).value();
    run_ticks(world, 32);
}

TEST(Fixture, AFormat2SaveOpensWhole) {
    World relived{format_2_assets(), {.seed = 9, .edition = 2}}, restored{format_2_assets()};
    relive_fight(relived);

    app::SaveFile{in_project("tests/fixtures/format-2.save")}.read({}, [&](const app::Checkpoint& checkpoint) {
        EXPECT_EQ(inspect_save(checkpoint.snapshot).value().format, 2U);
        for (const char* section : {"chains", "rolls", "npc-combat"})
            EXPECT_THAT(checkpoint.snapshot, HasSubstr(section));
        EXPECT_THAT(restored.restore(checkpoint.snapshot).value(), IsEmpty());
        return Result<>{};
    });
    EXPECT_TRUE(restored.combat(restored.find({1, 2}).value_or(Entity{})).attacking());
    for (int tick = 0; tick < 200; ++tick) {
        ASSERT_EQ(restored.hash(), relived.hash()) << tick;
        restored.tick();
        relived.tick();
    }
}

Assets release_2_assets() {
    return load_assets({in_project("tests/fixtures/format-2"), in_project("tests/fixtures/release-2")}).value();
}

/// The calls that made the three files of release 2, which must never change. To the fight above they add stacks, an
/// inline effect, a role change that keeps Health, and events that wait. Returns the hero and the queen.
std::vector<Entity> relive_release_2(World& world) {
    relive_fight(world);
    const Entity hero = world.find({1, 2}).value(), queen = world.entities().at(2);
    for (int stack = 0; stack < 2; ++stack) world.effects(queen).apply("Venom", {.source = hero, .scale = 1.5}).value();
    world.effects(hero).use("Rally").value();
    const Entity drone = world.spawn_npc("Drone").value();
    world.combat(drone).damage(2, "Physical", hero);
    world.npc(drone).request_role("Queen", {.keep_health = KeepHealth::Share}).value();
    return {hero, queen};
}

struct Release2 : testing::Test {
    World relived{release_2_assets(), {.seed = 9, .edition = 2}}, restored{release_2_assets(), {.edition = 2}};
    const std::vector<Entity> party = relive_release_2(relived);
};

TEST_F(Release2, AWorldOpensWholeInMidSwing) {
    app::SaveFile{in_project("tests/fixtures/release-2.save")}.read({}, [&](const app::Checkpoint& checkpoint) {
        for (const char* section :
             {"edition", "rolls", "chains", "npc-combat", "stacks", "kept-health", "~inline-effects", "~events"})
            EXPECT_THAT(checkpoint.snapshot, HasSubstr(section));
        EXPECT_THAT(restored.restore(checkpoint.snapshot).value(), IsEmpty());
        return Result<>{};
    });
    EXPECT_TRUE(restored.combat(party[0]).busy());
    EXPECT_EQ(restored.stats(party[0]).get(restored.find_stat("Vigor").value()), 3 + 4);
    for (int tick = 0; tick < 200; ++tick) {
        ASSERT_EQ(restored.hash(), relived.hash()) << tick;
        restored.tick();
        relived.tick();
        ASSERT_EQ(restored.events<Hit>().size(), relived.events<Hit>().size()) << tick;
    }
}

TEST_F(Release2, APartyArrivesWhole) {
    const RestoredParty arrived =
        restored.restore_party(read_file(in_project("tests/fixtures/release-2.party"))).value();
    EXPECT_THAT(arrived.warnings, IsEmpty());
    const EffectInstance venom = restored.effects(arrived.entities.at(1)).instances().at(0);
    EXPECT_EQ(std::tuple(venom.stacks, venom.scale, venom.source_uuid), std::tuple(2U, 1.5F, Uuid{1, 2}));

    World other{release_2_assets(), {.edition = 2}};
    other.restore_party(relived.save_party(party)).value();
    run_ticks(restored, 200);
    run_ticks(other, 200);
    EXPECT_EQ(restored.hash(), other.hash());
}

// It has those calls from the start, and one tick more.
TEST_F(Release2, ARecordingReplays) {
    Replay replay = Replay::open(read_file(in_project("tests/fixtures/release-2.recording"))).value();
    World replayed{replay.assets().value()};
    replay.start(replayed).value();
    while (replay.position() < replay.contents().ticks) replay.step().value();
    relived.tick();
    EXPECT_FALSE(replay.divergence());
    EXPECT_EQ(replayed.hash(), relived.hash());
}

}  // namespace
}  // namespace tickwell::test
