#include <limits>

#include "support/play.hpp"

namespace tickwell::test {
namespace {

constexpr float not_a_number = std::numeric_limits<float>::quiet_NaN(), largest = std::numeric_limits<float>::max();

std::vector<int> pulse_ticks(double interval, const std::vector<double>& lengths) {
    World world{load({{"Stats/S", R"({"Max":100,"Regenerating":[{"Amount":5,"RegenType":"Additive","Interval":)" +
                                      std::to_string(interval) + "}]}"}})};
    world.spawn_player();
    std::vector<int> ticks;
    for (const double length : lengths) {
        world.tick(from_seconds(length));
        if (!world.events<StatChanged>().empty()) ticks.push_back(static_cast<int>(world.clock().ticks()));
    }
    return ticks;
}

TEST(Regeneration, PulsesWhenTheCountdownIsBelowZero) {
    EXPECT_THAT(pulse_ticks(1, std::vector(13, 0.25)), ElementsAre(1, 5, 9, 13));
    EXPECT_THAT(pulse_ticks(0.1, std::vector(8, 1.0 / 30)), ElementsAre(1, 4, 7));
    EXPECT_THAT(pulse_ticks(1, {3.5, 0.25, 0.25, 0.25, 0.25, 0.25}), ElementsAre(1, 2, 3, 4, 5));
}

TEST(Stats, MisuseThrowsAndChangesNothing) {
    World world{load({})};
    const Entity hero = world.spawn_player(), gone = world.spawn_player();
    world.despawn(gone);
    const std::uint64_t before = world.hash();
    Stats stats = world.stats(hero);
    EXPECT_THROW(stats.set(stat::health, not_a_number), UsageError);
    EXPECT_THROW(stats.add(StatId{999}, 1), UsageError);
    EXPECT_THROW(stats.put_modifier(stat::health, "k", {not_a_number}), UsageError);
    EXPECT_THROW(stats.put_modifier(stat::health, "k", {.custom = "unknown"}), UsageError);
    EXPECT_THROW(world.stats(gone).minimize(stat::health), UsageError);
    EXPECT_THROW(world.actor(hero).damage(-1), UsageError);
    EXPECT_THROW(world.actor(hero).damage(1, gone), UsageError);
    EXPECT_THROW(world.actor(hero).set_position({not_a_number}), UsageError);
    EXPECT_THROW(world.tick(-1s), UsageError);
    EXPECT_THROW((World{load({}), {.tick_rate = 0}}), UsageError);
    EXPECT_THROW((World{load({}), {.config = "Nope"}}), UsageError);
    EXPECT_FALSE(world.try_stats(gone));
    EXPECT_EQ(world.hash(), before);
}

TEST(Stats, OverflowSaturates) {
    World world{load({})};
    Stats stats = world.stats(world.spawn_player());
    stats.put_modifier(stat::mana, "a", {largest});
    stats.put_modifier(stat::mana, "b", {largest, Calculation::Multiplicative});
    stats.add(stat::mana, largest);
    EXPECT_EQ(stats.add(stat::mana, largest), largest);
    EXPECT_EQ(stats.percent(stat::mana), 1);
    EXPECT_EQ(stats.modifier(stat::mana, "a"), Modifier{largest});
    EXPECT_EQ(stats.modifiers(stat::mana).size(), 2U);
}

TEST(Stats, ATicksChangesStayReadableUntilTheNext) {
    World world{load({}), {.journal = true}};
    Stats stats = world.stats(world.spawn_player());
    stats.subtract(stat::health, 10, Predictable::Self);
    stats.maximize(stat::health);
    stats.put_modifier(stat::ammo, "quiver", {5});
    world.tick();
    stats.set(stat::health, 1);
    ASSERT_EQ(world.events<StatChanged>().size(), 1U);
    EXPECT_EQ(world.events<StatChanged>()[0].value, 100);
    const auto journal = world.events<JournalEntry>();
    ASSERT_EQ(journal.size(), 3U);
    EXPECT_EQ(std::tie(journal[0].operation, journal[0].operand, journal[0].predictable, journal[0].value),
              std::tuple(Operation::Add, -10, Predictable::Self, 90));
    EXPECT_EQ(journal[1].operation, Operation::Maximize);
    EXPECT_EQ(journal[2].modifier->key, "quiver");
}

TEST(Conditions, AHostsIsAskedOnlyWhenItsRuleIsDueAndCannotWrite) {
    int asked = 0;
    World* writable = nullptr;
    const auto counting = [&](const Node&) {
        return [&](const ConditionContext& context) {
            if (writable) writable->stats(context.entity).set(stat::health, 1);
            return ++asked > 0;
        };
    };
    World world{load(
        {{"Stats/S",
          R"({"Max":100,"Regenerating":[{"Interval":1,"Amount":1,"RegenType":"Additive","Conditions":[{"Id":"Mine"}]}]})"}},
        {.conditions = {{"Mine", counting}}})};
    const Entity hero = world.spawn_player();
    run_ticks(world, 90);
    EXPECT_EQ(asked, 3);
    writable = &world;
    EXPECT_THROW(world.tick(), UsageError);
    EXPECT_EQ(world.stats(hero).get(stat::health), 100);
}

TEST(Conditions, ReadModesFlagsAndEnvironments) {
    const auto gated = [](const std::string& condition) {
        return R"({"Max":1,"Regenerating":[{"Amount":1,"RegenType":"Additive","Conditions":[)" + condition + "]}]}";
    };
    Play play{
        {{"Stats/Anyone", gated(R"({"Id":"Player"})")},
         {"Stats/Maker", gated(R"({"Id":"Player","GameMode":"Creative"})")},
         {"Stats/Adventurer", gated(R"({"Id":"CheckPlayerGameMode"})")},
         {"Stats/Guard", gated(R"({"Id":"Wielding"})")},
         {"Stats/Diver", gated(R"({"Id":"Suffocating"},{"Id":"Gliding"},{"Id":"RegenHealth"},{"Id":"IsPlayer"})")},
         {"Stats/Lost", gated(R"({"Id":"Stat","Stat":"Missing","Inverse":true})")},
         {"Roles/Cow", R"({"Type":"Generic","MaxHealth":5})"}}};
    play(
        "spawn a; spawn b; spawn cow Cow; mode b creative; flag b guarding on; flag b suffocating on; flag b gliding "
        "on; flag a gliding on; wait 1t");
    EXPECT_EQ(play("print cow.Anyone cow.Adventurer a.Adventurer b.Adventurer a.Maker b.Maker a.Guard b.Guard a.Diver "
                   "b.Diver a.Lost"),
              "cow.Anyone = 1\ncow.Adventurer = 0\na.Adventurer = 1\nb.Adventurer = 0\na.Maker = 0\nb.Maker = "
              "1\na.Guard = 0\nb.Guard = 1\na.Diver = 0\nb.Diver = 1\na.Lost = 1\n");
}

TEST(Stats, WhyNamesModifiersBlockersAndTheNextPulse) {
    Play play;
    play("pack " + in_project("packs/arcana").string() +
         "; spawn a; equip a weapon Rowan_Staff; modifier put a Focus ring multiply 2; damage a 1; wait 1s");
    const std::string why = play("why a Focus");
    for (const char* part :
         {"max is 240: the file's 100", "20 from the item `Rowan_Staff`", "x2 under the key ring",
          "blocked by NoDamageTaken {Delay 3}", "Focus.json:11", "free in 2 s", "next pulse in 2.033 s"})
        EXPECT_THAT(why, HasSubstr(part));
    play("wait 2s; expect a.Focus == 100; wait 1t; expect a.Focus == 102");
    EXPECT_THAT(play("effect add a Nightshade; why a Health"), HasSubstr("-6 every 1 s from the effect `Nightshade`"));
}

TEST(Conditions, TheirFactsCanBeReadBack) {
    World world{load({})};
    Actor actor = world.actor(world.spawn_player());
    const auto facts = [&] {
        return std::tuple{actor.game_mode(), actor.environment(), actor.stand_in("wet"), actor.stand_in("LineOfSight")};
    };
    EXPECT_EQ(facts(), std::tuple(GameMode::Adventure, "", false, true));
    actor.set_game_mode(GameMode::Creative);
    for (const char* id : {"Cave", "Swamp", "Cave"}) actor.set_environment(id);
    actor.set_stand_in("Wet", true);
    actor.set_stand_in("LineOfSight", false);
    EXPECT_EQ(facts(), std::tuple(GameMode::Creative, "Cave", true, false));
}

TEST(Stats, AnItemThatIsInBothHandsIsStillHeldWhenOneLetsGo) {
    Play play{
        {{"Stats/Glow",
          R"({"Max":9,"Regenerating":[{"Interval":1,"Amount":1,"RegenType":"Additive","Conditions":[{"Id":"Wielding","Item":"Lamp"}]}]})"}}};
    play(
        "spawn a; equip a weapon Lamp --plain; equip a utility Lamp --plain; unequip a weapon; wait 1t; expect a.Glow "
        "== 1");
}

}  // namespace
}  // namespace tickwell::test
