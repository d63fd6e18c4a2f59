#include <regex>

#include "check/checking.hpp"

namespace tickwell::test {
namespace {

std::string made_of(const std::string& id) { return "{'Recipe':{'Input':[{'ItemId':'" + id + "'}]}}"; }

TEST(Links, AnIdThatIsEvidentlyThePacksOwnIsReported) {
    expect_twins({
        {"warning missing-reference",
         {{"Items/Moon_Stone", "{}"}, {"Items/A", made_of("<MoonStone|Moon_Stone>")}},
         "`Moon_Stone`"},
        {"warning missing-reference", {{"Items/Moon_Stone", "{}"}, {"Items/A", made_of("<Moon_Stnoe|Moon_Stone>")}}},
        {"warning missing-reference", {{"Items/Moon_Stone_Cut", "{}"}, {"Items/A", made_of("Moon_Stone<|_Cut>")}}},
        {"warning missing-reference", {{"Items/Grove_Resin", "{}"}, {"Items/A", made_of("<|Grove_>Resin")}}},
        {"warning missing-reference",
         {{"Roots/Root_Zap", "{'Interactions':['X']}"}, {"Items/A", "{'Interactions':{'Use':'<|Root_>Zap'}}"}}},
        {"error missing-reference",
         {{"Roots/Zap", "{'Interactions':['X']}"}, {"Items/A", "{'Interactions':{'Use':'Zap<.json|>'}}"}}},
        {"error missing-reference at ''", {{"Items/A", "{'Quality':'<|Rare>'}"}}, "is empty"},
    });
}

TEST(Links, AnIdThatAModsOwnIsNamedAfterIsTheGames) {
    const Pack pack = pack_of({{"Items/Weapon_Sword_Iron_Frost", "{'Parent':'Weapon_Sword_Iron'}"},
                               {"Items/A", made_of("Weapon_Sword_Iron")},
                               {"Server/Models/Grove_Cow.json", "{'Parent':'Cow'}"},
                               {"Roles/R", sound_role("")}});
    EXPECT_THAT(verdicts({pack}), IsEmpty());
    EXPECT_THAT(check_report({pack}).value().unchecked, testing::Contains("2 names that only a base can resolve"));
}

TEST(Links, ParentsMayNotGoRoundInAKindThatIsOnlyChecked) {
    expect_twins({{"warning cycle", {{"Server/Item/Animations/Sickle.json", "{'Parent':'<Sickle|Sword>'}"}}}});
}

TEST(Links, AKeyThatStandsTwiceIsCheckedAllTheSame) {
    EXPECT_THAT(verdicts({pack_of({{"Items/A", "{'Glow':1,'Glow':2}"}})}),
                testing::IsSupersetOf({HasSubstr("duplicate-key"), HasSubstr("unknown-key")}));
}

TEST(Links, OfTwoFoldersThatDifferInCaseTheSecondIsReported) {
    const Pack pack = pack_of({{"Server/Item/Items/A.json", "{}"}, {"Server/Item/items/B.json", "{}"}});
    EXPECT_THAT(verdicts({pack}), testing::Contains(HasSubstr("only in case")));
}

TEST(Links, APathNeedsItsRootItsExtensionAndItsFile) {
    const auto icon = [](const std::string& path) {
        return Files{{"Common/Icons/Items/Big_Key.png", ""}, {"Items/A", "{'Icon':'" + path + "'}"}};
    };
    expect_twins({
        {"error bad-path", icon("<Common/|>Icons/Items/Big_Key.png"), "must start with"},
        {"error bad-path", icon("Icons/Items/Big_Key<|.png>"), "must end in `.png`"},
        {"warning missing-file", icon("Icons/Items/<BigKey|Big_Key>.png"), "`Icons/Items/Big_Key.png`"},
        {"warning missing-file", icon("Icons/<ItemsGenerated|Items>/Big_Key.png")},
        {"warning missing-file", icon("Icons/Items/<Grove_Door|Door>.png")},
        {"warning missing-file",
         {{"Common/NPC/Imp/Imp_Skin.png", ""}, {"Server/Models/Imp.json", "{'Texture':'NPC/Imp/Imp<|_Skin>.png'}"}}},
    });
}

TEST(Links, ABaseOrItsNamesResolveEverything) {
    Pack game = pack_of({{"Items/Stick", "{}"},
                         {"Stats/Hunger", "{}"},
                         {"Server/Item/Qualities/Deep/Rare.json", ""},
                         {"Common/Icons/Items/Stick.png", ""}},
                        "game");
    const std::string names = list_names(game).value();
    game.base = true;
    const auto mod = [](const std::string& parent, const std::string& quality, const std::string& icon) {
        return pack_of({{"Items/A", fmt::format("{{'Parent':'{}','Quality':'{}','Icon':'Icons/Items/"
                                                "{}.png','Weapon':{{'StatModifiers':{{'Hunger':[]}}}}}}",
                                                parent, quality, icon)}});
    };
    const Pack sound = mod("stick", "Rare", "Stick"), spoilt = mod("Twig", "Odd", "Twig");
    const auto three_errors =
        ElementsAre(HasSubstr("error missing-reference at \"Twig\""), HasSubstr("error missing-reference at \"Odd\""),
                    HasSubstr("error missing-file"));
    EXPECT_THAT(verdicts({game, sound}), IsEmpty());
    EXPECT_THAT(verdicts({game, spoilt}), three_errors);
    EXPECT_THAT(verdicts({sound}, {.names = {{"n", names}}}), IsEmpty());
    EXPECT_THAT(verdicts({spoilt}, {.names = {{"n", names}}}), three_errors);
    const std::string resaved = "\uFEFF" + std::regex_replace(names, std::regex{"\n"}, " \r\n\t\r\n");
    EXPECT_THAT(verdicts({sound}, {.names = {{"n", resaved}}}), IsEmpty());
    EXPECT_THAT(check_report({sound}, {.names = {{"n", names.substr(0, names.size() - 9)}}}).error().message,
                HasSubstr("cut short"));
}

TEST(Manifest, ItsFaultIsAWarningUnlessABuildFillsItIn) {
    const std::string item = "{'Interactions':{'Primary':{'Interactions':[{'Type':'OpenLorePage'}]}}}";
    EXPECT_THAT(verdicts({pack_of({{"manifest.json", "{'Main':'a.B' 'Name':'Grove'}"}, {"Items/A", item}})}),
                ElementsAre(testing::StartsWith("warning broken-manifest")));
    EXPECT_THAT(verdicts({pack_of({{"manifest.json", ""}})}), ElementsAre(HasSubstr("broken-manifest")));
    EXPECT_THAT(verdicts({pack_of({{"manifest.json", "{'IncludesAssetPack':${has_assets}}"}})}), IsEmpty());
}

TEST(Manifest, OneThatIsNotJsonIsListedAsNotChecked) {
    EXPECT_THAT(check_report({pack_of({{"manifest.json", "{'ServerVersion':"}})}).value().unchecked,
                ElementsAre("the manifest of `mod`, which is not JSON"));
    EXPECT_THAT(check_report({pack_of({})}).value().unchecked, IsEmpty());
}

TEST(CheckBases, GiveTheFindingsOfTheSameBaseAmongThePacks) {
    Pack base = pack_of(
        {{"Items/Axe", "{}"}, {"Server/Audio/SoundEvents/SFX_Chop.json", "{}"}, {"Common/Icons/Items/Axe.png", ""}},
        "base");
    base.base = true;
    const Pack mod =
        pack_of({{"Items/Good", "{'Parent':'Axe','Icon':'Icons/Items/Axe.png','SoundEventId':'SFX_Chop'}"},
                 {"Items/Bad", "{'Parent':'Gone','Icon':'Icons/Items/Gone.png','SoundEventId':'SFX_Gone'}"}});
    const CheckSettings settings{.bases = CheckBases::read({base}).value()};
    EXPECT_THAT(verdicts({mod}, settings), testing::AllOf(testing::SizeIs(3), testing::Each(HasSubstr("Gone"))));
    EXPECT_EQ(verdicts({mod}, settings), verdicts({base, mod}));
    EXPECT_THROW(verdicts({mod}, {.load = {.built_in = false}, .bases = settings.bases}), UsageError);
}

TEST(CheckBases, HaveTheRolesBuiltThatTheModNamesOrThatBuildOnIt) {
    Pack base = pack_of({{"Roles/Template", "{'Type':'Abstract'}"},
                         {"Roles/Middle", "{'Type':'Variant','Reference':'Template'}"},
                         {"Roles/Far", "{'Type':'Variant','Reference':'Middle'}"},
                         {"Roles/Calm", "{'Type':'Generic','MaxHealth':5,'StartState':'Idle'}"}},
                        "base");
    base.base = true;
    const auto codes = [&](const Files& files) {
        std::vector<std::string> all;
        for (const Diagnostic& finding : check_packs({base, pack_of(files)}).value()) all.push_back(finding.code);
        return all;
    };
    const auto changing_to = [](const std::string& state) {
        return Files{
            {"Roles/Own",
             "{'Type':'Generic','MaxHealth':5,'Instructions':[{'Actions':[{'Type':'Role','Role':'Calm','State':'" +
                 state + "'}]}]}"}};
    };
    EXPECT_THAT(codes(changing_to("Idle")),
                testing::Not(testing::Contains(testing::AnyOf("unknown-state", "abstract-role"))));
    EXPECT_THAT(codes(changing_to("Angry")), testing::Contains("unknown-state"));
    // A template is built only as a part of a role, and so only the base's roles meet its fault.
    const Files takes_life{{"Roles/Template", "{'Type':'Abstract','MaxHealth':{'Compute':'Life'}}"}};
    const Assets loaded = load_assets({base, pack_of(takes_life)}).value();
    for (const Diagnostic& finding : loaded.diagnostics())
        EXPECT_THAT(codes(takes_life), testing::Contains(finding.code));
    EXPECT_THAT(loaded.diagnostics(), testing::Not(IsEmpty()));
}

}  // namespace
}  // namespace tickwell::test
