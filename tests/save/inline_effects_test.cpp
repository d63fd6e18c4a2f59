#include "support/play.hpp"

namespace tickwell::test {
namespace {

std::string raises(const std::string& stat, int amount = 50) {
    return R"({"Type":"ApplyEffect","EffectId":{"Infinite":true,"RawStatModifiers":{")" + stat + R"(":[{"Amount":)" +
           std::to_string(amount) + R"(,"CalculationType":"Additive"}]}}},)";
}

class InlineEffectsTest : public testing::Test {
protected:
    InlineEffectsTest() { play("spawn hero; use hero Brew; expect hero.Mana.max == 50"); }
    static std::string brew(const std::string& steps) { return R"({"Interactions":[)" + steps + "]}"; }
    void edit(const std::string& steps) {
        play.pack.write("Roots/Brew", brew(steps));
        play("reload");
    }

    Play play{{{"Roots/Brew", brew(raises("Mana"))}}};
};

TEST_F(InlineEffectsTest, OneGoesOnAsItselfWhenAnotherIsWrittenAboveItOrItIsEdited) {
    edit(raises("Health") + raises("Mana"));
    play("expect hero.Health.max == 100; expect hero.Mana.max == 50");
    edit(raises("Health") + raises("Mana", 70));
    play("expect hero.Health.max == 100; expect hero.Mana.max == 70");
}

TEST_F(InlineEffectsTest, OneThatIsGoneIsReportedAndComesBack) {
    edit(raises("Health") + raises("Oxygen"));
    EXPECT_THAT(play.take_warnings(), ElementsAre(HasSubstr("is gone")));
    play("expect hero.Health.max == 100; expect hero.Mana.max == 0");
    edit(raises("Health") + raises("Oxygen") + raises("Mana"));
    play("expect hero.Health.max == 100; expect hero.Mana.max == 50");
}

}  // namespace
}  // namespace tickwell::test
