#include <deque>

#include "support/connection.hpp"

namespace tickwell::test {
namespace {

using testing::FieldsAre;

/// Mending costs 10 Zest, and then gives 1 Life every 0.2 s for a second. Nothing else moves either.
Assets healer_assets(bool with_hex = true) {
    PackBuilder game{"healer"};
    game.stat("Life", {.initial = 1, .max = 1000})
        .stat("Zest", {.max = 200})
        .stat("Pace", {.attribute = true, .initial = 4, .max = 99})
        .effect("Mending", {.duration = 1s,
                            .bonuses = {{"Pace", 0.5, Calculation::Multiplicative}},
                            .every = 200ms,
                            .changes = {{"Life", 1}}})
        .ability("Mend",
                 {.costs = {{"Zest", 10}}, .cooldown = 1500ms, .cast_time = 100ms, .effects_on_user = {"Mending"}})
        .cause("Blunt")
        .ability("Poke", {.damage = {{"Blunt", 1}}})
        .json(AssetKind::RootInteraction, "Lunge",
              R"({"Cooldown": {"Cooldown": 5}, "Interactions": [{"Type": "Condition", "Next": {
                  "Type": "StatsCondition", "Costs": {"Zest": 50}, "Next": {
                  "Type": "Selector", "FailOn": "Entity", "HitEntity": "Poke",
                  "Failed": {"Type": "ChangeStat", "StatModifiers": {"Zest": -7}}}}}]})")
        .item("Staff",
              {.buttons = {{Button::Primary, "Mend"}, {Button::Secondary, "Poke"}, {Button::Ability1, "Lunge"}}});
    if (with_hex) game.effect("Hex", {});
    return load_assets({game.pack()}, {}, {.built_in = false, .life = "Life"}).value();
}

struct Healer {
    explicit Healer(Replica replica = Replica{healer_assets()})
        : client{world, hero, {.may_press = true, .press_grace = 800ms}, std::move(replica)} {
        world.gear(hero).equip(GearSlot::Weapon, "Staff").value();
        client.tick();
    }

    World world{healer_assets(), {.tick_rate = 10, .edition = 2}};
    Entity hero = world.spawn_player();
    StatId life = world.find_stat("Life").value(), zest = world.find_stat("Zest").value(),
           pace = world.find_stat("Pace").value();
    Connection client;
    Replica& replica = client.replica;
};

TEST(Prediction, ShowsAWholePressWithNoWordFromTheServer) {
    Healer game;
    const NetworkId self = game.client.self();
    game.replica.press({Button::Primary}).value();
    EXPECT_EQ(game.client.shown(game.zest), 190);
    EXPECT_THAT(game.replica.cooldowns(self),
                ElementsAre(FieldsAre("Mend", ElementsAre(Button::Primary), 1500ms, 1500ms, 0, 0)));

    game.replica.advance(500ms);
    EXPECT_THAT(game.replica.effects(self), ElementsAre(FieldsAre("Mending", 1, Duration{500ms})));
    EXPECT_EQ(std::pair(game.client.shown(game.life), game.client.shown(game.pace)), std::pair(3.F, 2.F));
    EXPECT_EQ(game.replica.press({Button::Primary}).error().code, "cooling-down");

    game.replica.advance(1s);
    EXPECT_THAT(game.replica.effects(self), IsEmpty());
    EXPECT_EQ(std::pair(game.client.shown(game.life), game.client.shown(game.pace)), std::pair(6.F, 4.F));
    EXPECT_EQ(game.replica.unanswered(), 1U);
    game.replica.disconnect();
    EXPECT_EQ(game.client.shown(game.zest), 200);
}

TEST(Prediction, AFailedTestGivesTheRootsCooldownBack) {
    Healer game;
    const Bytes request = game.replica.press({Button::Ability1}).value();
    game.world.stats(game.hero).set(game.zest, 3);
    game.client.send(request);
    game.client.tick();
    EXPECT_EQ(game.replica.answers()[0].refusal.value().code, "failed");
    EXPECT_THAT(game.replica.cooldowns(game.client.self()), IsEmpty());
    EXPECT_EQ(game.world.combat(game.hero).ready_at(Button::Ability1).value(), game.world.clock().now());
}

TEST(Prediction, DoesNotGuessWhetherASelectorFindsAnybody) {
    Healer game;
    const Bytes request = game.replica.press({Button::Ability1}).value();
    game.replica.advance(200ms);
    EXPECT_EQ(game.client.shown(game.zest), 200);
    game.client.send(request);
    game.client.tick();
    EXPECT_EQ(game.client.shown(game.zest), 193);
}

TEST(Prediction, ARefusalWithdrawsAllOfItAndSaysWhy) {
    Healer game;
    const Bytes request = game.replica.press({Button::Primary}).value();
    game.replica.advance(400ms);
    game.world.stats(game.hero).set(game.zest, 3);
    game.client.send(request);
    game.client.tick();

    ASSERT_EQ(game.replica.answers().size(), 1U);
    EXPECT_EQ(game.replica.answers()[0].refusal.value().message, "it needs 10 of `Zest`, and has 3");
    EXPECT_EQ(game.world.events<RequestDecided>()[0].refusal.value().code, "failed");
    EXPECT_EQ(std::pair(game.client.shown(game.life), game.client.shown(game.zest)), std::pair(1.F, 3.F));
    EXPECT_THAT(game.replica.effects(game.client.self()), IsEmpty());
    EXPECT_THAT(game.replica.cooldowns(game.client.self()), IsEmpty());
    EXPECT_EQ(game.replica.press({Button::Primary}).error().code, "failed");
}

TEST(Prediction, AClientPressesOnlyWhatItMayOnWhatItSees) {
    Healer game{Replica{}};
    const Entity foe = game.world.spawn_player();
    game.world.stats(foe).set(game.life, 9);
    Connection onlooker{game.world, foe};
    const auto refusal_of = [](Connection& client, NetworkId target) {
        client.send(client.replica.press({Button::Secondary, {target}}).value());
        client.tick();
        return client.replica.answers()[0].refusal.value_or(Diagnostic{}).code;
    };
    EXPECT_EQ(refusal_of(onlooker, game.client.self()), "not-allowed");
    EXPECT_EQ(refusal_of(game.client, onlooker.self()), "unseen");
    game.world.tracker().show(game.client.viewer, foe);
    EXPECT_EQ(refusal_of(game.client, onlooker.self()), "");
    EXPECT_EQ(game.world.stats(foe).get(game.life), 8);
}

TEST(Prediction, APressThatIsALittleEarlyWaitsAndOneThatIsFarTooEarlyIsRefused) {
    Healer game{Replica{}};
    std::vector<std::pair<int, std::string>> decisions;
    for (int tick = 0; tick < 20; ++tick) {
        if (tick == 0 || tick == 1 || tick == 12) game.client.send(game.replica.press({Button::Primary}).value());
        game.client.tick();
        for (const RequestAnswer& answer : game.replica.answers())
            decisions.emplace_back(tick, answer.refusal.value_or(Diagnostic{}).code);
    }
    using std::pair;
    EXPECT_THAT(decisions, ElementsAre(pair(0, ""), pair(9, "cooling-down"), pair(15, "")));
}

TEST(Prediction, SaysWhyItCannotAndKeepsTheHostsSecrets) {
    EXPECT_EQ(Replica{}.check_prediction().error().code, "no-assets");
    EXPECT_EQ(Replica{healer_assets()}.check_prediction().error().code, "no-state");
    Healer game{Replica{healer_assets(false)}};
    EXPECT_TRUE(game.replica.check_prediction());
    game.world.effects(game.hero).apply("Hex").value();
    game.client.tick();
    EXPECT_THAT(game.replica.check_prediction().error().message, HasSubstr("`Hex`"));
    EXPECT_EQ(game.replica.effects(game.client.self()).size(), 1U);

    game.world.add_component_codec<std::string>(
        "password", {std::identity{}, [](std::string_view text) { return std::string{text}; }});
    game.world.put(game.hero, std::string{"swordfish"});
    const ViewerId plain = game.world.tracker().add_viewer(game.hero, {.compress = false, .may_press = true});
    game.world.tick();
    EXPECT_THAT(game.world.tracker().take(plain), AllOf(HasSubstr("TICKWELL"), Not(HasSubstr("swordfish"))));
}

/// One way of a connection. Bytes keep their order, and are held up for a random number of ticks.
struct SlowLine {
    void put(Bytes bytes, std::size_t due) { waiting.emplace_back(due, std::move(bytes)); }
    Bytes take(std::size_t now) {
        Bytes arrived;
        for (; !waiting.empty() && waiting.front().first <= now; waiting.pop_front()) arrived += waiting.front().second;
        return arrived;
    }

    std::deque<std::pair<std::size_t, Bytes>> waiting;
};

// At 10 ticks a second, a cooldown of 1.5 s allows 20 presses in 300 ticks.
TEST(Prediction, ADelayCostsThePlayerNoPresses) {
    Healer game;
    SlowLine up, down;
    int presses = 0;
    for (std::size_t tick = 0; tick < 300; ++tick) {
        if (const Result<Bytes> request = game.replica.press({Button::Primary})) {
            up.put(*request, tick + 3);
            ++presses;
        }
        game.client.send(up.take(tick));
        game.world.tick();
        down.put(game.world.tracker().take(game.client.viewer), tick + 3);
        game.replica.advance(100ms);
        game.replica.receive(down.take(tick)).value();
    }
    EXPECT_EQ(presses, 20);
}

TEST(Prediction, RunsAtTheServersTimeOfDay) {
    int hour = -1;
    Healer game{Replica{healer_assets(), [&](World& own) {
                            own.add_system({.name = "look"}, [&](Duration) { hour = own.clock().hour(); });
                        }}};
    game.world.clock().set_day_time(22.5 / 24).value();
    game.client.tick();
    game.replica.press({Button::Primary}).value();
    game.replica.advance(100ms);
    EXPECT_EQ(hour, 22);
}

TEST(Prediction, ATargetThatHasGoneDoesNotSpareTheOthers) {
    Healer game;
    const Entity gone = game.world.spawn_player(), foe = game.world.spawn_player();
    Tracker tracker = game.world.tracker();
    const PressRequest poke{Button::Secondary,
                            {tracker.show(game.client.viewer, gone), tracker.show(game.client.viewer, foe)}};
    game.world.stats(foe).set(game.life, 9);
    game.world.despawn(gone);
    game.client.tick();
    game.client.send(game.replica.press(poke).value());
    EXPECT_EQ(game.world.stats(foe).get(game.life), 8);
}

struct LaggyFight : Healer {
    LaggyFight(std::uint64_t seed, bool refuses) : dice(seed) {
        world.tracker().set_press_policy([this, refuses](PendingPress&) -> Result<> {
            if (refuses && dice.one_in(3)) return tl::unexpected{Diagnostic{Severity::Error, "stunned"}};
            return {};
        });
    }

    void step(bool presses) {
        ++now;
        if (presses && dice.one_in(3))
            if (const Result<Bytes> request = replica.press({Button::Primary}))
                up.put(*request, now + dice.below(most_delay));
        client.send(up.take(now));
        world.tick();
        for (const RequestDecided& decided : world.events<RequestDecided>()) ++(decided.refusal ? refused : accepted);
        down.put(world.tracker().take(client.viewer), now + dice.below(most_delay));
        replica.advance(100ms);
        replica.receive(down.take(now)).value();
    }

    Dice dice;
    SlowLine up, down;
    std::size_t now = 0, most_delay = 1 + dice.below(8);
    int accepted = 0, refused = 0;
};

TEST(Prediction, EndsEqualToTheServerUnderDelaysAndRefusals) {
    int refused = 0;
    for (std::uint64_t seed = 0; seed < 20; ++seed) {
        LaggyFight game{seed, true};
        for (int tick = 0; tick < 200; ++tick) game.step(tick < 120);
        refused += game.refused;
        EXPECT_EQ(game.replica.unanswered(), 0U);
        EXPECT_EQ(game.client.shown(game.zest), 200 - 10 * game.accepted) << seed;
        for (const StatId stat : {game.life, game.zest, game.pace})
            EXPECT_EQ(game.client.shown(stat), game.world.stats(game.hero).get(stat));
        EXPECT_THAT(game.replica.effects(game.client.self()), IsEmpty());
        EXPECT_THAT(game.replica.cooldowns(game.client.self()), IsEmpty());
    }
    EXPECT_GT(refused, 20);
}

TEST(Prediction, NeverTakesBackWhatTheServerAccepts) {
    for (std::uint64_t seed = 0; seed < 20; ++seed) {
        LaggyFight game{seed, false};
        // Life only rises and Zest only falls, so either going the other way would be a flicker.
        float life = 1, zest = 200;
        for (int tick = 0; tick < 150; ++tick) {
            game.step(true);
            ASSERT_GE(game.client.shown(game.life), std::exchange(life, game.client.shown(game.life)))
                << seed << " " << tick;
            ASSERT_LE(game.client.shown(game.zest), std::exchange(zest, game.client.shown(game.zest)))
                << seed << " " << tick;
            ASSERT_LE(life, 1 + 5 * game.replica.last_request());
            ASSERT_EQ(zest, 200 - 10 * game.replica.last_request());
        }
        EXPECT_GE(game.accepted, 6);
    }
}

}  // namespace
}  // namespace tickwell::test
