#include "interactions/weapons.hpp"

namespace tickwell::test {
namespace {

struct Armed : World {
    explicit Armed(const std::string& primary, const WorldOptions& options = {.edition = 2})
        : World(assets_with(primary), options) {
        gear(hero).equip(GearSlot::Weapon, "W").value();
    }
    static Assets assets_with(const std::string& primary) { return test::load({{"Items/W", weapon(primary)}}); }

    [[nodiscard]] float health(Entity entity) const { return stats(entity).get(stat::health); }

    Entity hero = spawn_player(), foe = spawn_player();
};

TEST(CombatView, ARefusedPressSaysWhy) {
    Armed world{root(pause_for(1), ",'Cooldown':{'Cooldown':3}")};
    Combat combat = world.combat(world.hero);
    EXPECT_EQ(combat.press(Button::Secondary).error().code, "no-root");
    combat.press(Button::Primary).value();
    EXPECT_EQ(combat.press(Button::Primary).error().code, "busy");
    combat.cancel_chains();
    EXPECT_EQ(combat.press(Button::Primary).error().code, "cooling-down");
    EXPECT_EQ(combat.ready_at(Button::Primary).value(), 3s);
    world.actor(world.hero).damage(100);
    EXPECT_EQ(combat.press(Button::Primary).error().code, "dead");
}

TEST(CombatView, AnAttackThatCouldDoNothingIsRefusedAndLeavesTheEarlierOne) {
    World world{load({{"Items/W", weapon(root(strike(1)))}}), {.edition = 2}};
    const Entity hero = world.spawn_player(), foe = world.spawn_player(), corpse = world.spawn_player();
    for (const Entity holder : {hero, corpse}) world.gear(holder).equip(GearSlot::Weapon, "W").value();
    world.actor(corpse).damage(999);
    world.combat(hero).attack(Button::Primary, {{foe}}).value();
    EXPECT_EQ(world.combat(hero).attack(Button::Primary, {{hero, corpse}}).error().code, "no-target");
    EXPECT_TRUE(world.combat(hero).attacking());
    EXPECT_EQ(world.combat(corpse).attack(Button::Primary, {{foe}}).error().code, "dead");
    EXPECT_THROW(std::ignore = world.combat(hero).attack(Button::Primary, {.refuse_if_failed = true}), UsageError);

    world.tick();
    EXPECT_THAT(world.events<Pressed>(), ElementsAre(testing::Field(&Pressed::uuid, world.uuid(hero))));
    EXPECT_EQ(world.events<Hit>().back().target_uuid, world.uuid(foe));
}

TEST(CombatView, APressThatIsRefusedForItsCostLeavesNoEvent) {
    Armed world{root("{'Type':'StatsCondition','Costs':{'Health':500}}", ",'Cooldown':{'Cooldown':3}")};
    Combat combat = world.combat(world.hero);
    EXPECT_EQ(combat.press(Button::Primary, {.refuse_if_failed = true}).error().code, "failed");
    EXPECT_THAT(world.upcoming_events<Pressed>(), IsEmpty());

    EXPECT_EQ(combat.press(Button::Primary).value().state, ChainOutcome::State::Failed);
    EXPECT_THAT(world.upcoming_events<Pressed>(), ElementsAre(testing::Field(&Pressed::ready_at, 3s)));
}

TEST(CombatView, ReleaseEndsACharge) {
    Armed world{
        root("{'Type':'Charging','AllowIndefiniteHold':true,'Next':{'0':" + strike(1) + ",'1':" + strike(20) + "}}")};
    world.combat(world.hero).press(Button::Primary, {{world.foe}, until_released}).value();
    world.tick(1h);
    EXPECT_TRUE(world.actor(world.hero).flag(Flag::Charging));
    world.combat(world.hero).release(Button::Primary);
    EXPECT_FALSE(world.actor(world.hero).flag(Flag::Charging));
    EXPECT_EQ(world.health(world.foe), 80);
}

TEST(CombatView, MisuseThrows) {
    Armed world{root(strike(1))}, old{root(strike(1)), {}};
    EXPECT_THROW(std::ignore = old.combat(old.hero).press(Button::Primary), UsageError);
    EXPECT_THROW(old.add_damage_stage([](PendingDamage&) {}), UsageError);
    EXPECT_THROW(std::ignore = world.combat(world.hero).press(Button::Primary, {.hold = -1s}), UsageError);
    EXPECT_THROW(world.combat(world.foe).damage(NAN, "Fire"), UsageError);
    world.despawn(world.foe);
    EXPECT_THROW(std::ignore = world.combat(world.hero).press(Button::Primary, {{world.foe}}), UsageError);
    EXPECT_TRUE(world.combat(world.hero).press(Button::Primary));
}

TEST(CombatView, AnEntityCarriesItsSwingAndItsCooldownToAnotherWorld) {
    const std::string primary = root(pause_for(1) + "," + mark(7), ",'Cooldown':{'Cooldown':3}");
    Armed here{primary}, there{primary, {.seed = 5, .edition = 2}};
    here.combat(here.hero).press(Button::Primary).value();
    here.tick(400ms);
    there.tick(1min);

    const Entity guest = there.restore_entity(here.save_entity(here.hero)).value().entity;
    EXPECT_EQ(there.combat(guest).ready_at(Button::Primary).value(), 1min + 2600ms);
    there.tick(599ms);
    EXPECT_TRUE(there.combat(guest).busy());
    there.tick(1ms);
    EXPECT_EQ(there.stats(guest).get(there.assets().find_stat("SignatureCharges").value()), 7);
}

TEST(CombatView, AnUnloadedEntitysSwingStandsStill) {
    Armed world{root(pause_for(1) + "," + strike(7))};
    world.combat(world.hero).press(Button::Primary, {{world.foe}}).value();
    Holder away = world.unload(world.hero);
    world.tick(1min);
    world.load(std::move(away));
    world.tick(999ms);
    EXPECT_EQ(world.health(world.foe), 100);
    world.tick(1ms);
    EXPECT_EQ(world.health(world.foe), 93);
}

TEST(CombatView, AChainSurvivesAnEditOrEndsWithAWarning) {
    Armed world{root(pause_for(1) + "," + strike(7))};
    world.combat(world.hero).press(Button::Primary, {{world.foe}}).value();
    EXPECT_THAT(world.reload(Armed::assets_with(root(pause_for(1) + "," + strike(9)))).value(), IsEmpty());
    world.tick(1s);
    EXPECT_EQ(world.health(world.foe), 91);

    world.combat(world.hero).press(Button::Primary, {{world.foe}}).value();
    EXPECT_THAT(world.reload(Armed::assets_with(root(""))).value(),
                ElementsAre(testing::Field(&Diagnostic::code, "chain-ended")));
    EXPECT_FALSE(world.combat(world.hero).busy());
}

}  // namespace
}  // namespace tickwell::test
