#include "support/connection.hpp"
#include "support/quest.hpp"

namespace tickwell::test {
namespace {

using testing::FieldsAre;

struct Hud : testing::Test {
    World world{load(quest_pack({{"Items/Sling",
                                  "{'Weapon':{},'Interactions':{'Secondary':{'Cooldown':{'Id':'Shot','Cooldown':1,"
                                  "'Charges':[4,4]},'Interactions':[]}}}"}})),
                {.edition = 2}};
    Entity hero = world.spawn_player();
    Connection owner{world, hero}, other{world, world.spawn_player()};
    NetworkId id = world.tracker().show(other.viewer, hero);

    void tick() {
        owner.tick();
        other.listen();
    }
};

TEST_F(Hud, OthersSeeOnlySharedEffects) {
    for (const char* effect : {"Toxin", "Toxin", "Web"})
        world.effects(hero).apply(effect, {.duration = 2100ms}).value();
    world.gear(hero).equip(GearSlot::Legs, "Girdle", {.broken = true}).value();
    world.tick(100ms);
    owner.listen();
    other.listen();
    owner.replica.advance(500ms);
    EXPECT_THAT(owner.replica.effects(id),
                ElementsAre(FieldsAre("Toxin", 2, Duration{1500ms}), FieldsAre("Web", 1, Duration{1500ms})));
    EXPECT_THAT(owner.replica.gear(id), ElementsAre(FieldsAre(GearSlot::Legs, "Girdle", true)));
    EXPECT_THAT(other.replica.effects(id), ElementsAre(FieldsAre("Toxin", 2, Duration{2s})));
    EXPECT_THAT(other.replica.gear(id), IsEmpty());

    world.effects(hero).apply("Ward").value();
    world.tick();
    EXPECT_EQ(world.tracker().take(other.viewer), "");
    world.effects(hero).dispel("Poison").value();
    world.gear(hero).unequip(GearSlot::Legs);
    tick();
    EXPECT_THAT(other.replica.effects(id), IsEmpty());
    EXPECT_THAT(owner.replica.gear(id), IsEmpty());
}

TEST_F(Hud, ACooldownCountsDownAndItsChargesReturn) {
    world.gear(hero).equip(GearSlot::Weapon, "Sling").value();
    world.combat(hero).press(Button::Secondary).value();
    world.tick(1s);
    world.combat(hero).press(Button::Secondary).value();
    world.tick(0s);
    owner.listen();
    const auto shows = [](Duration left, int charges) {
        return ElementsAre(FieldsAre("Shot", ElementsAre(Button::Secondary), left, Duration{1s}, charges, 2));
    };
    EXPECT_THAT(owner.replica.cooldowns(id), shows(3s, 0));
    owner.replica.advance(3s);
    EXPECT_THAT(owner.replica.cooldowns(id), shows(0s, 1));
    owner.replica.advance(4s);
    EXPECT_THAT(owner.replica.cooldowns(id), IsEmpty());
}

TEST_F(Hud, ALateViewerAndARestoreBringAllOfIt) {
    const Bytes before = world.snapshot();
    world.effects(hero).apply("Toxin").value();
    tick();
    Connection admin{world, world.spawn_player(), {.sees_private = true}};
    world.gear(hero).equip(GearSlot::Weapon, "Sling").value();
    tick();
    world.tracker().show(admin.viewer, hero);
    admin.tick();
    EXPECT_EQ(std::pair(admin.replica.effects(id).size(), admin.replica.gear(id).size()),
              std::pair(std::size_t{1}, std::size_t{1}));

    world.restore(before).value();
    tick();
    EXPECT_THAT(owner.replica.effects(id), IsEmpty());
    EXPECT_THAT(other.replica.effects(id), IsEmpty());
}

}  // namespace
}  // namespace tickwell::test
