#include "support/packs.hpp"

namespace tickwell::test {
namespace {

Files stat_with_rule(const std::string& rule) {
    return {{"Stats/S", R"({"Max":10,"Regenerating":[{"RegenType":"Additive",)" + rule + "}]}"}};
}
Files stat_with_conditions(const std::string& list) {
    return stat_with_rule(R"("Amount":1,"Conditions":[)" + list + "]");
}
Files weapon_with(const std::string& modifiers) {
    return {{"Items/I", R"({"Weapon":{"StatModifiers":{"Health":[)" + modifiers + "]}}}"}};
}
std::string factor(const std::string& amount) {
    return R"({"CalculationType":"Multiplicative","Amount":)" + amount + "}";
}
std::string role_with(const std::string& instructions) {
    return R"({"Type":"Generic","MaxHealth":1,"StartState":"Resting","Instructions":[)" + instructions + "]}";
}

TEST(Check, FindsEachKindOfMistakeOnce) {
    const std::string base =
        R"({"Type":"Abstract","Parameters":{"Speed":{"Value":1},"Secret":{"Value":1,"Private":true}},"MaxHealth":1})";
    const auto variant = [&](const std::string& rest) {
        return Files{{"Roles/T", base}, {"Roles/V", R"({"Type":"Variant","Reference":"T",)" + rest + "}"}};
    };
    const std::vector<std::pair<Files, std::string>> cases{
        {{{"Stats/S", "{\"Max\":1,\n \"Max\":2}"}}, "2:2 duplicate-key"},
        {{{"Stats/a/S", "{}"}, {"Stats/b/s", "{}"}}, "duplicate-id"},
        {{{"Stats/S", R"({"Mxa":1})"}},
         "1:2 unknown-key: the key `Mxa` is unknown here, and ignored: did you mean `Max`?"},
        {{{"Stats/S", R"({"Interval":1})"}}, "misplaced-key"},
        {{{"Stats/S", R"({"Max":"10"})"}}, "1:8 wrong-type"},
        {{{"Stats/S", R"({"ResetType":"MaxValu"})"}}, "did you mean `MaxValue`?"},
        {{{"Stats/S", R"({"Id":"Other"})"}}, "bad-value"},
        {{{"Stats/S", R"({"Parent":"S"})"}}, "cycle"},
        {{{"Stats/S", R"({"InitialValue":11,"Max":10})"}}, "suspect-value"},
        {{{"Entity/Stats/S.json", "{}"}}, "game-spelling"},
        {{{"Server/Entities/Stats/S.json", "{}"}}, "did you mean `Entity`?"},
        {{{"Server/Entity/Stats/S.json.txt", "{}"}}, "overlooked-file"},
        {{{"src/main/resources/Server/Entity/Stats/S.json", "{}"}, {"Server/Item/Items/I.json", "{}"}},
         "since the pack is in `src/main/resources/`"},
        {{{"Effects/E", R"({"Duration":120,"DamageCalculatorCooldown":10000,"StatModifiers":{"Health":-1}})"}},
         "before its first pulse"},
        {{{"Effects/Wet", "{}"}, {"Effects/E", R"({"Parent":"Wet.json"})"}}, "did you mean `Wet`?"},
        {weapon_with(R"({"CalculationType":"Multiplicative"})"), "has no `Amount`"},
        {{{"Stats/S", R"({"Regenerating":[{"Amount":1,"RegenType":"Additive"}]})"}}, "idle-rule"},
        {{{"Stats/S", R"({"Max":1,"Regenerating":[{"Amount":5,"RegenType":"Percentage"}]})"}}, "for 5% write 0.05"},
        {{{"Stats/S", R"({"Max":1,"Regenerating":[{"Amount":1,"RegenType":"ADDITIVE"}]})"}},
         R"(the game needs "Additive")"},
        {{{"Stats/S", R"({"Max":1,"Regenerating":[{"Amount":1}]})"}}, "missing-key"},
        {stat_with_rule(R"("Interval":1)"), "idle-rule"},
        {stat_with_rule(R"("Amount":1,"Interval":-1)"), "bad-value"},
        {stat_with_conditions(R"({"Type":"Alive"})"), R"(the game needs "Id")"},
        {stat_with_conditions(R"({"Id":"Sprintng"})"), "stand-in"},
        {stat_with_conditions(R"({"Id":"Stat","Stat":"Stamnia"})"), "did you mean `Stamina`?"},
        {stat_with_conditions(R"({"Id":"Alive"},{"Id":"Alive","Inverse":true})"), "contradiction"},
        {stat_with_conditions(
             R"({"Id":"Stat","Stat":"Mana","Amount":5},{"Id":"Stat","Stat":"Mana","Amount":5,"Comparison":"Lt"})"),
         "contradiction"},
        {stat_with_conditions(R"({"Id":"NoDamageTaken","Delay":5},{"Id":"NoDamageTaken","Delay":3,"Inverse":true})"),
         "contradiction"},
        {stat_with_conditions(R"({"Id":"Stat","Stat":"S","Amount":10})"), "idle-rule"},
        {weapon_with(factor("0.1")), "for +10% write 1.1"},
        {weapon_with(factor("-0.3")), "for -30% write 0.7"},
        {{{"Effects/E", R"({"Duraton":1})"}}, "did you mean `Duration`?"},
        {{{"Effects/Burning", "{}"}, {"Interactions/I", R"({"Type":"ApplyEffect","EffectId":"Burnign"})"}},
         "did you mean `Burning`?"},
        {{{"Interactions/I", R"({"Type":"ApplyEffect","EffectId":"Of_The_Game"})"}}, "external-references"},
        {{{"Interactions/I", R"({"Type":"ChangeStats"})"}}, "unknown-type"},
        {variant(R"("MaxHealth":5)"), "misplaced-key"},
        {variant(R"("Modify":{"Sped":5})"), "did you mean `Speed`?"},
        {variant(R"("Modify":{"Secret":5})"), "is private"},
        {variant(R"("Modify":{"Speed":"fast"})"), "wrong-type"},
        {{{"Roles/T", base}, {"Roles/R", role_with(R"({"Actions":[{"Type":"Role","Role":"T"}]})")}}, "abstract-role"},
        {{{"Roles/R", role_with(R"({"Actions":[{"Type":"Role","Role":"R","State":"Restng"}]})")}}, "unknown-state"},
        {{{"Roles/R",
           role_with(
               R"({"Sensor":{"Type":"State","State":"Resting"},"Actions":[{"Type":"State","State":"Restng"}]})")}},
         "unknown-state"},
        {{{"Roles/R",
           role_with(
               R"({"Sensor":{"Type":"Flag","Name":"Frightend"},"Actions":[{"Type":"SetFlag","Name":"Frightened"}]})")}},
         "no action sets `Frightend`: did you mean `Frightened`?"},
        {{{"Roles/R", role_with(R"({"Sensor":{"Type":"beacon"},"Actions":[{"Type":"Nothing"}]})")}},
         "did you mean `Beacon`?"},
        {{{"Roles/R", role_with(R"({"Sensor":{"Type":"Beacn"},"Actions":[{"Type":"Nothing"}]})")}}, "unknown-type"},
    };
    for (const auto& [files, wanted] : cases)
        EXPECT_THAT(findings(files), ElementsAre(HasSubstr(wanted))) << files.rbegin()->second;
}

TEST(Check, RaisesNoFalseAlarm) {
    const std::vector<Files> cases{
        weapon_with(factor("0.5")),
        weapon_with(factor("1") + "," + factor("0.1")),
        stat_with_conditions(
            R"({"Id":"LogicCondition","Operator":"Or","Conditions":[{"Id":"Alive"},{"Id":"Alive","Inverse":true}]})"),
        stat_with_conditions(R"({"Id":"NoDamageTaken","Delay":3},{"Id":"NoDamageTaken","Delay":5,"Inverse":true})"),
        {{"Items/I", R"({"Icon":"x","Armor":{"CosmeticsToHide":[]},"Recipe":{}})"}},
        {{"Stats/Mana", R"({"Regenerating":[{"Amount":1,"RegenType":"Additive"}]})"}},
        {{"Roles/R", role_with(R"({"Sensor":{"Type":"Leash"},"BodyMotion":{},"Actions":[{"Type":"PlaySound"}]})")}},
    };
    for (const Files& files : cases) EXPECT_THAT(findings(files), IsEmpty());
    for (const char* pack : {"packs/arcana", "packs/arena", "packs/farm", "packs/base"})
        EXPECT_THAT(check_packs({in_project(pack)}).value(),
                    testing::Each(testing::Field(&Diagnostic::severity, Severity::Note)))
            << pack;
}

TEST(Check, WithABaseEveryReferenceMustLeadSomewhere) {
    const Folder base{{{"Effects/Of_The_Game", R"({"Duraton":1})"}}},
        pack{{{"Roots/R", R"({"Interactions":[{"Type":"ApplyEffect","EffectId":"Of_The_Game"},"Nowhere"]})"}}};
    const auto found = check_packs({{base.path, true}, pack.path}).value();
    ASSERT_EQ(found.size(), 1U);
    EXPECT_EQ(found[0].offending, "\"Nowhere\"");
}

TEST(Check, EveryCodeIsExplained) {
    const std::string page = read_file(in_project("docs/reference/check.md"));
    for (const std::string& code : finding_codes()) EXPECT_THAT(page, HasSubstr("| `" + code + "`"));
}

}  // namespace
}  // namespace tickwell::test
