#include "support/play.hpp"

namespace tickwell::test {
namespace {

TEST(Parents, TooLongAChainIsReportedInTheSameFilesWhateverTheirNames) {
    for (const bool parents_first : {true, false}) {
        const auto id = [&](int depth) { return "S" + std::to_string(parents_first ? 100 + depth : 199 - depth); };
        Files files{{"Stats/" + id(0), R"({"Max":100})"}};
        for (int depth = 1; depth < 67; ++depth) files["Stats/" + id(depth)] = R"({"Parent":")" + id(depth - 1) + "\"}";
        const Assets assets = load(files);
        EXPECT_EQ(assets.diagnostics().size(), 2U);
        for (int depth = 0; depth < 67; ++depth)
            EXPECT_EQ(assets.find_stat(id(depth)).has_value(), depth <= 64) << depth;
    }
}

TEST(Parents, AChildsArmorWeaponAndUtilityReplaceItsParents) {
    const auto raises = [](const std::string& stat) {
        return R"("StatModifiers":{")" + stat + R"(":[{"Amount":10,"CalculationType":"Additive"}]})";
    };
    const Files files{{"Items/Plate", R"({"Armor":{"ArmorSlot":"Chest",)" + raises("Health") + R"(},"Weapon":{)" +
                                          raises("Oxygen") + R"(},"Utility":{)" + raises("Stamina") + "}}"},
                      {"Items/Robe", R"({"Parent":"Plate","Armor":{)" + raises("Mana") + R"(},"Weapon":{}})"}};
    Play{files}(
        "spawn a; equip a chest Robe; equip a weapon Robe; equip a utility Robe; expect a.Mana.max == 10; "
        "expect a.Health.max == 100; expect a.Oxygen.max == 100; expect a.Stamina.max == 20");
    EXPECT_THAT(findings(files), ElementsAre(HasSubstr(R"(the game makes its slot Head: add "ArmorSlot": "Chest")")));
}

TEST(Parents, AFileIsNotSuggestedAsItsOwnParent) {
    EXPECT_THAT(findings({{"Items/Iron_Swrod", R"({"Parent": "Iron_Sword"})"}}),
                testing::Each(testing::Not(HasSubstr("did you mean"))));
    EXPECT_THAT(findings({{"Items/Iron_Swrod", "{}"}, {"Items/Heir", R"({"Parent": "Iron_Sword"})"}}),
                testing::Contains(HasSubstr("did you mean `Iron_Swrod`")));
}

}  // namespace
}  // namespace tickwell::test
