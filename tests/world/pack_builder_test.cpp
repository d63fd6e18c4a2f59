#include "support/packs.hpp"

namespace tickwell::test {
namespace {

using testing::Field;

PackBuilder small_game() {
    PackBuilder game{"game"};
    game.stat("Vigor", {.attribute = true, .initial = 3, .max = 20})
        .stat("Life", {.max = 10, .derived = {{"Vigor", 10}}})
        .stat("Spark", {.max = 10, .regeneration = {{.amount = 1, .every = 10s, .up_to = 0.3F}}})
        .cause("Fire")
        .effect("Burn", {.duration = 2s, .max_stacks = 2, .every = 1s, .damage = {{"Fire", 3}}})
        .effect("Glow", {.bonuses = {{"Vigor", 2, Calculation::Multiplicative}}})
        .ability("Ignite", {.costs = {{"Spark", 6}},
                            .cooldown = 2s,
                            .cast_time = 500ms,
                            .effects_on_user = {"Glow"},
                            .damage = {{"Fire", 5}},
                            .effects_on_targets = {"Burn"}})
        .item("Wand", {.buttons = {{Button::Primary, "Ignite"}}})
        .item("Cap", {.slot = GearSlot::Head, .bonuses = {{"Vigor", 1}}});
    return game;
}

Assets load_game(const PackBuilder& game) {
    return load_assets({game.pack()}, {}, {.built_in = false, .life = "Life"}).value();
}

TEST(PackBuilder, ReportsAMisspeltCause) {
    EXPECT_THAT(load_game(small_game().effect("Scald", {.damage = {{"Fier", 1}}})).diagnostics(),
                ElementsAre(Field(&Diagnostic::message, HasSubstr("Fier"))));
}

TEST(PackBuilder, AnEffectOfOnePulseCanBeAppliedAgain) {
    World world{load_game(small_game().effect("Sip", {.changes = {{"Spark", -2}}})), {.edition = 2}};
    const Entity hero = world.spawn_player();
    for (int sip = 0; sip < 3; ++sip) {
        world.effects(hero).apply("Sip").value();
        world.tick();
    }
    EXPECT_EQ(world.stats(hero).get(world.find_stat("Spark").value()), 4);
}

TEST(PackBuilder, AnIdIsTakenInAnyLetterCase) { EXPECT_THROW(small_game().stat("life", {}), UsageError); }

TEST(PackBuilder, AnAbilityIsRefusedInEdition1) {
    World world{load_game(small_game())};
    const Entity hero = world.spawn_player();
    EXPECT_EQ(world.effects(hero).use("Ignite").error().code, "needs-edition-2");
    EXPECT_EQ(world.stats(hero).get(world.find_stat("Spark").value()), 10);
}

TEST(PackBuilder, AnNpcHasItsMaxHealthThoughLifeIsDerived) {
    World world{load_game(small_game().json(AssetKind::Role, "Rat", R"({"Type": "Generic", "MaxHealth": 5})"))};
    EXPECT_EQ(world.stats(world.spawn_npc("Rat").value()).max(world.find_stat("Life").value()), 5);
}

TEST(PackBuilder, MakesAGameThatPlaysAsItIsWritten) {
    const Assets assets = load_game(small_game());
    ASSERT_THAT(assets.diagnostics(), IsEmpty()) << to_string(assets.diagnostics()[0]);
    const StatId life = assets.life().value(), spark = assets.find_stat("Spark").value();
    World world{assets, {.edition = 2}};
    const Entity mage = world.spawn_player(), foe = world.spawn_player();
    world.gear(mage).equip(GearSlot::Weapon, assets.find_item("Wand").value()).value();
    world.gear(mage).equip(GearSlot::Head, "Cap").value();

    world.combat(mage).press(Button::Primary, {{foe}}).value();
    EXPECT_EQ(std::pair(world.stats(mage).get(spark), world.stats(foe).get(life)), std::pair(4.F, 40.F));
    EXPECT_EQ(world.combat(mage).ready_at(Button::Primary).value(), 2s);
    run_ticks(world, 90);
    EXPECT_EQ(world.stats(foe).get(life), 40 - 5 - 2 * 3);
    EXPECT_EQ(world.stats(mage).max(life), 10 + 10 * (3 + 1) * 2);

    world.combat(mage).press(Button::Primary, {{foe}}).value();
    EXPECT_EQ(world.stats(mage).get(spark), 4);
    EXPECT_EQ(world.combat(mage).ready_at(Button::Primary).value(), 3s) << "what is not paid for starts no cooldown";
    world.actor(foe).respawn();
    EXPECT_EQ(world.stats(foe).get(life), 40);
    EXPECT_THAT(assumptions(world), IsEmpty());
}

TEST(PackBuilder, IsCheckedAsAnyPackIs) {
    PackBuilder game = small_game();
    game.ability("Douse", {.effects_on_user = {"Glwo"}}).stat("Odd", {.min = 5, .max = 1});
    game.json(AssetKind::Effect, "Cut", R"({"Duration": })");
    const Assets assets = load_game(game);
    EXPECT_THAT(assets.diagnostics(),
                UnorderedElementsAre(Field(&Diagnostic::message, HasSubstr("did you mean `Glow`?")),
                                     Field(&Diagnostic::message, "Min (5) is above Max (1)"),
                                     Field(&Diagnostic::code, "syntax")));
    EXPECT_THROW(game.stat("Life", {}), UsageError);
    EXPECT_THROW(game.stat("a/b", {}), UsageError);
    EXPECT_THROW(game.stat("Huge", {.max = INFINITY}), UsageError);
}

}  // namespace
}  // namespace tickwell::test
