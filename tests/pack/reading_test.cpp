#include <zip.h>

#include "support/packs.hpp"

namespace tickwell::test {
namespace {

float max_of(const Assets& assets, const std::string& id) { return assets.stat(assets.find_stat(id).value()).max; }

std::string write_zip(const Folder& folder, const Files& entries) {
    zip_t* archive = zip_open((folder / "pack.jar").c_str(), ZIP_CREATE | ZIP_TRUNCATE, nullptr);
    for (const auto& [name, text] : entries) {
        const auto index = zip_file_add(archive, name.c_str(), zip_source_buffer(archive, text.data(), text.size(), 0),
                                        ZIP_FL_ENC_UTF_8);
        if (text.size() < 100) zip_set_file_compression(archive, static_cast<zip_uint64_t>(index), ZIP_CM_STORE, 0);
    }
    zip_close(archive);
    return folder / "pack.jar";
}

TEST(Packs, FilesAsPeopleSaveThemLoadLikeACleanOne) {
    for (const char* text :
         {"\xEF\xBB\xBF{\"Max\":0.125}", "{\r\n\t\"Max\": 0.125\r\n}\r\n", "// é\n{/* x */\"Max\":1.25e-1,}",
          R"({"$Comment":"hi","Max":0.125,"Regenerating":[/* {} */]})", "{\"Max\":0.125,\"Tags\":{\"a\":[1,\n// 2\n]}}",
          "{\"Max\":0.125} // end"}) {
        const Assets assets = load({{"Stats/Énergie vitale", text}});
        EXPECT_EQ(max_of(assets, "éNERGIE VITALE"), 0.125F) << text;
        EXPECT_THAT(assets.diagnostics(), IsEmpty()) << text;
    }
}

TEST(Packs, WhatCannotBeReadSaysWhy) {
    EXPECT_THAT(findings({{"Stats/S", std::string{"\xFF\xFE{\0}\0", 6}}}), ElementsAre(HasSubstr("save it as UTF-8")));
    EXPECT_THAT(findings({{"Stats/S", "{\n\"Max\": 1\n\"Min\": 0}"}}), ElementsAre(testing::StartsWith("3:1 syntax")));
    EXPECT_THAT(findings({{"Stats/S", "{“Max”: 1}"}}), ElementsAre(HasSubstr("straight double quotes")));
    EXPECT_THAT(findings({{"Stats/S", "{\"Tags\":" + std::string(100'000, '[')}}),
                ElementsAre(HasSubstr("nest more than 128")));
    EXPECT_THAT(findings({{"Stats/S", R"({"Max":1e39})"}}), ElementsAre(HasSubstr("too large")));
}

TEST(Packs, AreFoundInRepositoriesAndArchivesOfAnySystem) {
    const std::string stat = R"({"Max":7})";
    EXPECT_EQ(
        max_of(load_assets({Folder{{{"src/main/resources/Server/Entity/Stats/S.json", stat}}}.path}).value(), "S"), 7);
    const Folder folder;
    for (const Files& entries :
         {Files{{R"(Server\Entity\Stats\S.json)", stat}}, Files{{"Mod/Server/Entity/Stats/deep/S.json", stat},
                                                                {"__MACOSX/Mod/Server/Entity/Stats/._S.json", "\x05"},
                                                                {"Mod/Server/Entity/Stats/._S.json", "\x05"}}}) {
        const Assets assets = load_assets({write_zip(folder, entries)}).value();
        EXPECT_EQ(max_of(assets, "S"), 7);
        EXPECT_THAT(assets.diagnostics(), IsEmpty());
    }
    EXPECT_THAT(load_assets({Folder{{{"notes.txt", ""}}}.path}).error().message, HasSubstr("looked for manifest.json"));
    EXPECT_EQ(load_assets({folder / "nothing"}).error().code, "no-pack");
}

TEST(Packs, ADamagedOrSwollenArchiveIsRefused) {
    const Folder folder;
    std::string bytes = read_file(from_utf8(write_zip(folder, {{"Server/Entity/Stats/S.json", R"({"Max":7})"}})));
    bytes[bytes.find(":7}") + 1] = '8';
    folder.write("bad.zip", bytes);
    folder.write("short.zip", bytes.substr(0, 40));
    EXPECT_THAT(load_assets({folder / "bad.zip"}).error().message, HasSubstr("damaged"));
    EXPECT_EQ(load_assets({folder / "short.zip"}).error().code, "unreadable");
    EXPECT_EQ(
        load_assets({write_zip(folder, {{"Server/Entity/Stats/S.json", std::string(17U << 20U, ' ')}})}).error().code,
        "limit");
}

#ifndef _WIN32  // where only an administrator may make a link
TEST(Packs, AnAssetThatLinksToNothingIsNotPassedOver) {
    const Folder folder{{{"Server/Entity/Stats/S.json", R"({"Max":7})"}}};
    const std::filesystem::path stats = from_utf8(folder / "Server/Entity/Stats");
    create_symlink(stats / "S.json", stats / "Linked.json");
    create_symlink(stats / "moved", stats / ".#S.json");
    create_symlink(stats / "moved", stats / "notes.txt");
    EXPECT_EQ(max_of(load_assets({folder.path}).value(), "Linked"), 7);

    create_symlink(stats / "moved", stats / "Lost.json");
    EXPECT_THAT(to_string(load_assets({folder.path}).error()),
                testing::AllOf(HasSubstr("Lost.json"), HasSubstr("a link that leads nowhere")));
}

TEST(Packs, AFolderOfAssetsThatLinksToNothingIsNotPassedOver) {
    for (const std::string lost : {"Server", "Server/Entity", "Server/Entity/Stats", "Server/Entity/Stats/Shared"}) {
        const Folder folder{{{"manifest.json", "{}"}}};
        const std::filesystem::path link = from_utf8(folder / lost);
        create_directories(link.parent_path());
        create_symlink(link.parent_path() / "moved", link);
        const auto assets = load_assets({folder.path});
        ASSERT_FALSE(assets) << lost;
        EXPECT_EQ(assets.error().code, "unreadable");
        EXPECT_THAT(assets.error().where.file, HasSubstr(lost));
    }
}

TEST(Packs, ALinkToNothingBesideThePackDoesNoHarm) {
    const Folder folder{{{"mod/Server/Entity/Stats/S.json", R"({"Max":7})"}}};
    for (const char* lost : {"result", "mod/result"})
        std::filesystem::create_symlink(from_utf8(folder / "moved"), from_utf8(folder / lost));
    EXPECT_EQ(max_of(load_assets({folder.path}).value(), "S"), 7);
}
#endif

TEST(Packs, ParentsResolveAfterAllPacksAndLaterFilesWin) {
    const Folder first{{{"Stats/Child", R"({"Parent":"base","Min":null})"}, {"Stats/Base", R"({"Min":-1,"Max":1})"}}},
        second{{{"Stats/Base", R"({"Min":-2,"Max":9})"}, {"Stats/Aaa", "{}"}}};
    const Assets assets = load_assets({first.path, second.path}).value();
    const StatType child = assets.stat(assets.find_stat("Child").value());
    EXPECT_EQ(std::tie(child.min, child.max, child.index), std::tuple(0, 9, StatId{13}));
    EXPECT_EQ(assets.find_stat("Aaa").value(), StatId{14});
    ASSERT_EQ(assets.diagnostics().size(), 1U);
    EXPECT_EQ(assets.diagnostics()[0].code, "pack-conflict");
    EXPECT_THAT(load_assets({{first.path, true}, second.path}).value().diagnostics(), IsEmpty());
}

TEST(Packs, ABrokenAssetIsLeftOutUnlessItReplacesAnother) {
    const Assets assets = load({{"Stats/Bad", R"({"Min":2,"Max":1})"}, {"Stats/Good", "{}"}});
    EXPECT_TRUE(assets.find_stat("Good"));
    EXPECT_THAT(assets.find_stat("Bad").error().message, HasSubstr("Bad.json:1:8: Min (2) is above Max (1)"));
    EXPECT_THAT(assets.find_stat("Stamnia").error().message, HasSubstr("did you mean `Stamina`?"));
    EXPECT_FALSE(load_assets({Folder{{{"Stats/Health", "{"}}}.path}));
}

TEST(Packs, AHostsFactoryGetsMessagesForFree) {
    const auto factory = [](const Node& fields) {
        if (fields["Loud"].boolean(false) && fields["Names"].children().empty() && fields["Delay"].seconds(1s) == 1s)
            fields["Radius"].reject("too " + fields["Size"].text("wide"));
        return [radius = fields["Radius"].number()](const ConditionContext&) { return radius > 0; };
    };
    const auto message = [&](const std::string& fields) {
        const Files files{{"Effects/E", "{\"ApplyConditions\":[\n{\"Id\":\"Near\"" + fields + "}]}"}};
        return to_string(load(files, {.conditions = {{"Near", factory}}}).diagnostics()[0]);
    };
    EXPECT_THAT(message(""), HasSubstr("E.json:2:1: error: `Radius` is missing"));
    EXPECT_THAT(message(R"(,"Radius":"far")"), HasSubstr("2:23: error: `Radius` must be a number"));
    EXPECT_THAT(message(R"(,"Radius":1,"Loud":true)"), HasSubstr("too wide"));
}

}  // namespace
}  // namespace tickwell::test
