#include "check/checking.hpp"
#include "support/play.hpp"

namespace tickwell::test {
namespace {

using testing::Field;

const Files space_files{
    {"Stats/Fuel", "{'InitialValue':5,'Max':5}"},
    {"Stats/Hull", "{'InitialValue':8,'Max':8}"},
    {"Effects/Breach",
     "{'Duration':9,'MaxStacks':2,'DamageCalculatorCooldown':1,'DamageCalculator':{'BaseDamage':{'Void':3}}}"},
    {"Causes/Void", "{}"},
    {"Roles/Drone", "{'Type':'Generic','MaxHealth':2}"},
};
const LoadOptions with_hull{.built_in = false, .life = "Hull"};

TEST(OwnGame, HasNothingButItsOwnPacks) {
    const Assets assets = load_assets({pack_of(space_files)}, {}, with_hull).value();
    EXPECT_THAT(assets.diagnostics(), IsEmpty());
    EXPECT_THAT(assets.ids(AssetKind::Stat), ElementsAre("Fuel", "Hull"));
    EXPECT_THAT(assets.ids(AssetKind::DamageCause), ElementsAre("Void"));
    EXPECT_THAT(check_report({pack_of(space_files)}, {.load = with_hull}).value().findings, IsEmpty());

    World world{assets, {.edition = 2}};
    const Entity ship = world.spawn_player();
    world.actor(ship).set_flag(Flag::Sprinting, true);
    world.actor(ship).set_flag(Flag::Sprinting, false);
    world.stats(ship).minimize(world.find_stat("Fuel").value());
    EXPECT_TRUE(world.actor(ship).alive());
    EXPECT_EQ(world.stats(world.spawn_npc("Drone").value()).get(assets.life().value()), 2);
    world.effects(ship).apply("Breach").value();
    run_ticks(world, 90);
    EXPECT_THAT(world.events<Died>(), ElementsAre(Field(&Died::entity, ship)));
    EXPECT_THAT(world.restore(world.snapshot()).value(), IsEmpty());
    EXPECT_THAT(world.snapshot(), Not(AnyOf(HasSubstr("Health"), HasSubstr("Stamina"))));
    EXPECT_THAT(world.combat(ship).press(Button::Primary).error().message, Not(HasSubstr("--base")));
}

TEST(OwnGame, IsNotReloadedOverTheBuiltInPack) {
    World world{load_assets({pack_of(space_files)}, {}, with_hull).value()};
    EXPECT_EQ(world.reload(load(space_files)).error().code, "other-options");
    EXPECT_THAT(world.assets().ids(AssetKind::Stat), ElementsAre("Fuel", "Hull"));
}

TEST(OwnGame, MustNameItsLifeOrHaveNone) {
    EXPECT_THAT(load_assets({pack_of(space_files)}, {}, {.built_in = false}).error().message,
                HasSubstr("the stat that means life is needed, but no pack has the stat `Health`"));

    const Assets assets = load_assets({pack_of(space_files)}, {}, {.built_in = false, .life = ""}).value();
    EXPECT_THAT(assets.diagnostics(), ElementsAre(Field(&Diagnostic::message, HasSubstr("deals no damage"))));
    World world{assets};
    const Entity drone = world.spawn_npc("Drone").value();
    EXPECT_THROW(world.actor(drone).damage(1), UsageError);
    world.effects(drone).apply("Breach").value();
    for (const StatId stat : assets.stats()) world.stats(drone).minimize(stat);
    run_ticks(world, 60);
    EXPECT_TRUE(world.actor(drone).alive());
}

TEST(OwnGame, RunsInAScenario) {
    Play play{{{"Stats/Hull", R"({"InitialValue":8,"Max":8})"}}};
    play("standalone --life Hull; spawn ship; damage ship 8; expect ship.alive == false");
    EXPECT_THAT(play.refusal("print ship.Mana"), HasSubstr("no pack has the stat `Mana`"));
}

TEST(StatOrder, AChangeIsWarnedOfAndCanBePinned) {
    const Files older{{"Stats/Zeal", "{'Max':9}"}}, newer{{"Stats/Awe", "{'Max':9}"}, {"Stats/Zeal", "{'Max':9}"}};
    World earlier{load_assets({pack_of(older)}).value()};
    const Entity hero = earlier.spawn_player();
    earlier.stats(hero).set(earlier.find_stat("Zeal").value(), 7);
    const auto moved = ElementsAre(Field(&Diagnostic::code, "stat-order"));

    World world{load_assets({pack_of(newer)}).value()};
    EXPECT_THAT(world.restore(earlier.snapshot()).value(), moved);
    EXPECT_EQ(world.stats(hero).get(world.find_stat("Zeal").value()), 7);

    const Assets pinned = load_assets({pack_of(newer)}, {}, {.stat_order = {"Awe", "Zeal"}}).value();
    World steady{pinned};
    EXPECT_THAT(steady.restore(earlier.snapshot()).value(), IsEmpty());
    EXPECT_EQ(steady.stats(hero).get(pinned.find_stat("Zeal").value()), 7);

    EXPECT_THAT(earlier.reload(pinned).value(), moved);
    EXPECT_THAT(earlier.reload(pinned.numbered_like(earlier.assets())).value(), IsEmpty());
}

}  // namespace
}  // namespace tickwell::test
