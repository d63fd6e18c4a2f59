#include "support/quest.hpp"

namespace tickwell::test {
namespace {

Assets replay_assets(int toxin_damage = 4) {
    return load(quest_pack({
        {"Effects/Toxin",
         "{'Duration':3,'MaxStacks':3,'Kinds':['Poison'],'DamageCalculatorCooldown':0.2,'DamageCalculator':{"
         "'RandomPercentageModifier':0.5,'BaseDamage':{'Poison':" +
             std::to_string(toxin_damage) + "}}}"},
        {"Roles/Pup", "{'Type':'Generic','MaxHealth':40}"},
        {"Roles/Dog", "{'Type':'Generic','MaxHealth':90}"},
        {"Items/Fang",
         "{'Weapon':{},'Interactions':{'Primary':{'Interactions':[{'Type':'Charging','Next':{'0':{'Type':'Selector',"
         "'RunTime':0.2,'HitEntity':'Spit'}},'AllowIndefiniteHold':true}]}}}"},
    }));
}

struct Barrier {
    char points;
};
struct Weather {
    std::string sky;
};
struct Prayer {};

/// A host with a component, a resource, an event, a system, a hook and a stage, all of which bear on the state.
struct Host {
    explicit Host(const Assets& assets) : world(assets, {.edition = 2}) {
        world.add_component_codec<Barrier>("barrier", {[](const Barrier& barrier) { return Bytes(1, barrier.points); },
                                                       [](std::string_view bytes) { return Barrier{bytes[0]}; }});
        world.add_resource_codec<Weather>("weather", {[](const Weather& weather) { return weather.sky; },
                                                      [](std::string_view sky) { return Weather{std::string{sky}}; }});
        world.add_event_codec<Prayer>(
            "prayer", {[](const Prayer&) { return Bytes{}; }, [](std::string_view) { return Prayer{}; }});
        world.put_resource(Weather{});
        world.add_entity_system({.name = "sky"}, [this](Duration /*dt*/, Entity entity) {
            const std::size_t mercy = world.resource<Weather>().sky.size() + world.events<Prayer>().size();
            world.stats(entity).add(stat::oxygen, static_cast<float>(mercy) - 2);
        });
        world.on_add([this](Entity entity, AddReason /*reason*/) {
            const auto toll = static_cast<float>(1 + world.resource<Weather>().sky.size());
            world.defer(entity, [this, toll](Entity added) { world.stats(added).add(stat::oxygen, -toll); });
        });
        world.add_damage_stage([this](PendingDamage& damage) {
            if (auto* barrier = world.try_get<Barrier>(damage.target)) damage.cancelled = barrier->points++ % 2 == 0;
        });
    }

    World world;
};

/// Makes every kind of call, at random.
struct Meddler {
    void act() {
        if (world.size() < 4) dice.one_in(2) ? world.spawn_player() : world.spawn_npc("Pup").value();
        const Entity who = dice.pick(world.entities()), other = dice.pick(world.entities());
        const StatId stat = world.find_stat(dice.pick({"Health", "Brawn", "Grit"})).value();
        const auto amount = static_cast<float>(dice.below(20));
        const Duration time = std::chrono::milliseconds{dice.below(900)};
        const std::vector<std::function<void()>> calls{
            [&] { world.stats(who).set(stat, amount + 1); },
            [&] { world.stats(who).subtract(stat, amount); },
            [&] { world.stats(who).minimize(stat); },
            [&] { world.stats(who).maximize(stat); },
            [&] { world.stats(who).reset(stat); },
            [&] { world.stats(who).put_modifier(stat, "luck", {amount}); },
            [&] { world.stats(who).remove_modifier(stat, "luck"); },
            [&] { world.stats(who).add(stat, NAN); },
            [&] { world.actor(who).damage(amount, other); },
            [&] { world.actor(who).respawn(); },
            [&] { world.actor(who).revive(amount); },
            [&] { world.actor(who).set_flag(Flag::Sprinting, dice.one_in(2)); },
            [&] { world.actor(who).set_stand_in("Jumping", dice.one_in(2)); },
            [&] { world.actor(who).set_environment(dice.pick({"Bog", "Cave"})); },
            [&] { world.actor(who).set_game_mode(GameMode::Creative); },
            [&] { world.actor(who).set_position({amount, 1, 2}); },
            [&] { std::ignore = world.gear(who).equip(GearSlot::Legs, "Girdle", {.broken = dice.one_in(2)}); },
            [&] { std::ignore = world.gear(who).equip(GearSlot::Weapon, world.assets().find_item("Fang").value()); },
            [&] { world.gear(who).unequip(GearSlot::Legs); },
            [&] { world.gear(who).queue_clear(stat); },
            [&] { world.gear(who).request_recalculation(); },
            [&] { world.gear(who).recalculate(); },
            [&] { std::ignore = world.effects(who).apply("Toxin", {other, amount, time}); },
            [&] { std::ignore = world.effects(who).apply(world.assets().find_effect("Web").value()); },
            [&] { std::ignore = world.effects(who).remove("Web"); },
            [&] { std::ignore = world.effects(who).dispel("Poison"); },
            [&] { std::ignore = world.effects(who).use("Spit", other); },
            [&] { std::ignore = world.effects(who).start(world.assets().find_root("Spit").value(), other); },
            [&] { std::ignore = world.combat(who).press(Button::Primary, {{other}, until_released}); },
            [&] { world.combat(who).release(Button::Primary); },
            [&] { world.combat(who).cancel_chains(); },
            [&] { std::ignore = world.combat(who).attack(Button::Primary, {{other}, time}); },
            [&] { world.combat(who).stop_attacking(); },
            [&] { world.combat(who).damage(amount, "Fire", other); },
            [&] { std::ignore = world.npc(who).request_role("Dog", {.keep_health = KeepHealth::Share}); },
            [&] { world.npc(who).set_target(other); },
            [&] { world.npc(who).interact(other); },
            [&] { std::ignore = world.clock().set_dilation(1 + amount / 20); },
            [&] { std::ignore = world.clock().set_day_time(amount / 20); },
            [&] { world.clock().set_paused(dice.one_in(2)); },
            [&] { std::ignore = world.clock().set_settings({100, 50, 3}); },
            [&] { world.despawn(who); },
            [&] { holder = world.unload(who); },
            [&] { holder ? void(world.load(std::move(*holder))) : void(); },
            [&] { std::ignore = world.restore_entity(world.save_entity(who), UuidPolicy::Fresh); },
            [&] { std::ignore = world.restore_party(world.save_party(std::array{who, other}), UuidPolicy::Fresh); },
            [&] { saved = world.snapshot(); },
            [&] { std::ignore = world.restore(saved); },
            [&] {
                dice.one_in(4) ? void(world.reload(dice.one_in(2) ? stronger : usual)) : world.reseed(dice.below(9));
            },
            [&] { world.actor((world.put(who, Barrier{}), who)).damage(amount); },
            [&] { world.each<Barrier>([](Entity /*entity*/, Barrier& barrier) { barrier.points = 1; }); },
            [&] { world.remove<Barrier>(who); },
            [&] { world.resource<Weather>().sky = dice.pick({"", "rain"}); },
            [&] { world.emit(Prayer{}); },
        };
        try {
            dice.pick(calls)();
        } catch (const UsageError&) {  // NOLINT(bugprone-empty-catch): misuse is recorded too
        }
    }

    World& world;
    Dice dice;
    Assets usual = world.assets(), stronger = replay_assets(6);
    std::optional<Holder> holder{};
    Bytes saved{};
};

TEST(Replay, EqualsItsRecordingAtEveryTickAndFromEveryCheckpoint) {
    for (std::uint64_t seed = 0; seed < 10; ++seed) {
        Host recorded{replay_assets()};
        Meddler meddler{recorded.world, Dice{seed}};
        recorded.world.start_recording({.checkpoint_every = 16});
        Bytes recording;
        std::vector<std::uint64_t> hashes{recorded.world.hash()};
        for (int tick = 0; tick < 60; ++tick) {
            for (int call = 0; call < 6; ++call) meddler.act();
            recorded.world.advance(1);
            hashes.push_back(recorded.world.hash());
            recording += recorded.world.take_recording();
        }
        meddler.act();
        hashes.back() = recorded.world.hash();

        Replay replay = Replay::open(recording + recorded.world.stop_recording()).value();
        Host replayed{replay.assets().value()};
        replay.start(replayed.world).value();
        while (replay.position() < replay.contents().ticks) {
            replay.step().value();
            ASSERT_FALSE(replay.divergence()) << seed << " " << replay.divergence().value().message;
            ASSERT_EQ(replayed.world.hash(), hashes.at(replay.position()));
        }
        for (const std::uint64_t position : {50, 3, 32, 60, 0}) {
            replay.seek(position).value();
            ASSERT_EQ(replayed.world.hash(), hashes[position]) << seed << " " << position;
        }
    }
}

/// The poison is applied before the sixth tick, and first pulses in the eleventh.
Bytes record_a_poisoning(const RecordOptions& options = {}) {
    World world{replay_assets()};
    const Entity hero = world.spawn_player();
    world.start_recording(options);
    run_ticks(world, 5);
    world.effects(hero).apply("Toxin").value();
    run_ticks(world, 20);
    return world.stop_recording();
}

Divergence divergence_on(const Assets& assets, Bytes recording) {
    Replay replay = Replay::open(std::move(recording)).value();
    World world{assets};
    replay.start(world).value();
    while (replay.position() < replay.contents().ticks) replay.step().value();
    return replay.divergence().value();
}

TEST(Replay, CallsThatFailedFailAgain) {
    World world{load_assets().value()};
    world.spawn_player();
    world.start_recording();
    EXPECT_FALSE(world.clock().set_dilation(NAN));
    world.each<>([&](Entity /*entity*/) { EXPECT_THROW(world.spawn_player(), UsageError); });
    world.tick();

    Replay replay = Replay::open(world.stop_recording()).value();
    World again{world.assets()};
    replay.start(again).value();
    replay.step().value();
    EXPECT_EQ(again.hash(), world.hash());
}

TEST(Replay, NamesTheFirstTickAndSectionThatDiffer) {
    const Divergence exact = divergence_on(replay_assets(5), record_a_poisoning());
    EXPECT_EQ(exact.message, "at position 11, the world's tick 11, the section `stats` differs");
    EXPECT_EQ(exact.last_equal, 10U);
    const Divergence coarse = divergence_on(replay_assets(5), record_a_poisoning({.hash_every = 8}));
    EXPECT_EQ(std::pair(coarse.last_equal.value(), coarse.position), (std::pair<std::uint64_t, std::uint64_t>{8, 16}));
}

TEST(Replay, PlaysWhatIsLeftOfADamagedRecordingAndSaysSo) {
    const Bytes whole = record_a_poisoning();
    EXPECT_EQ(Replay::open(whole).value().contents().cut_short, "");
    const RecordingContents cut = Replay::open(whole.substr(0, whole.size() - 201)).value().contents();
    EXPECT_THAT(cut.cut_short, HasSubstr("are left out"));
    EXPECT_THAT(cut.ticks, testing::AllOf(testing::Gt(15U), testing::Lt(25U)));

    EXPECT_EQ(Replay::open(whole.substr(0, 99)).error().code, "damaged-recording");
    EXPECT_EQ(Replay::open("TICKWELL").error().code, "not-a-recording");
    EXPECT_EQ(Replay::open(Bytes{whole}.replace(8, 1, "\7")).error().code, "newer-recording");
    EXPECT_THROW(std::ignore = Replay::open(whole).value().step(), UsageError);
}

}  // namespace
}  // namespace tickwell::test
