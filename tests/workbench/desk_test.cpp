#include "desk/desk.hpp"

#include "support/packs.hpp"

namespace tickwell::test {
namespace {

/// A desk with a mod of one stat, and art that it has only listed.
struct OpenDesk {
    OpenDesk() {
        ask(R"("ask":"begin","pack":"mod","name":"Mod")");
        desk.versions.mod().put("Server/Entity/Stats/Zeal.json", R"({"InitialValue":5,"Min":0,"Max":10})");
        desk.versions.mod().list("Common/Icons/Zeal.png", 1U << 30U);
    }
    std::string ask(const std::string& members) {
        return desk.answer("{" + members + "}", [&](std::uint64_t done, std::uint64_t /*total*/) { progress = done; });
    }

    workbench::Desk desk;
    std::uint64_t progress = 0;
};

constexpr const char* greater_zeal =
    R"("edits":{"Server/Entity/Stats/Zeal.json":"{\"InitialValue\":7,\"Min\":0,\"Max\":10}"})";

TEST(Desks, WantOnlyTheFilesThatAreReadAndRefuseALimitBeforeAny) {
    OpenDesk open;
    open.ask(R"("ask":"begin","pack":"base","name":"Assets.zip")");
    for (const char* path : {"Server/Item/Items/Axe.json", "Server/Particles/Dust.json", "Common/Axe.png"})
        open.desk.versions.base().list(path, 9);
    EXPECT_EQ(open.ask(R"("ask":"wanted","pack":"base")"), R"({"wanted":[{"path":"Server/Item/Items/Axe.json"}]})");
    open.desk.versions.base().list("Server/Item/Items/Bomb.json", std::uint64_t{1} << 40U);
    EXPECT_THAT(open.ask(R"("ask":"wanted","pack":"base")"), HasSubstr("a file may have at most 16 MiB"));
}

TEST(Desks, NameAnArchiveAsTheUserDoes) {
    const Folder folder{{{"upload.bin", "no zip"}}};
    const std::string archive = detail::to_utf8(folder.path / "upload.bin");
    EXPECT_THAT(OpenDesk{}.ask(R"("ask":"unpack","pack":"mod","name":"Mod.zip","archive":")" + archive + '"'),
                testing::StartsWith(R"({"error":{"file":"Mod.zip")"));
}

TEST(Desks, CheckAndMendTheEditsOfEachRequestAlone) {
    OpenDesk open;
    const std::string slip =
        R"("edits":{"Server/Entity/Stats/Zeal.json":"{\"InitialValue\":5,\r\n\"Min\":0,\"max\":10}"})";
    EXPECT_THAT(open.ask(R"("ask":"check",)" + slip),
                HasSubstr(R"("file":"Mod/Server/Entity/Stats/Zeal.json","line":2)"));
    EXPECT_THAT(open.ask(R"("ask":"fixes",)" + slip), HasSubstr(R"(5,\r\n\"Min\":0,\"Max\":10})"));
    EXPECT_THAT(open.ask(R"("ask":"check")"), HasSubstr(R"("findings":[])"));
}

TEST(Desks, CompareAnAnswerWithTheModAsOpenedOnceItIsEdited) {
    OpenDesk open;
    const std::string scenario = R"("ask":"scenario","name":"s","script":"spawn a\nprint a.Zeal")";
    EXPECT_THAT(open.ask(scenario), testing::Not(HasSubstr("comparison")));
    EXPECT_THAT(open.ask(scenario + "," + greater_zeal), HasSubstr(R"("own":"a.Zeal = 7","other":"a.Zeal = 5")"));
    EXPECT_THAT(open.ask(std::string{R"("ask":"tables",)"} + greater_zeal), HasSubstr("/InitialValue"));
    EXPECT_THAT(open.ask(scenario + R"(,"runs":3,)" + greater_zeal), HasSubstr(R"("opened":{"kind":"document")"));
    EXPECT_EQ(open.progress, 3U);
}

TEST(Desks, SayWhichLinesOfAScenarioTheyCannotFollow) {
    const std::string answer =
        OpenDesk{}.ask(R"("ask":"scenario","name":"s","script":"pack .\npack ../Other\nsave x\nload x\nload y")");
    EXPECT_THAT(answer, HasSubstr(R"("remarks":["Line 2, `pack ../Other`, was not followed)"));
    EXPECT_THAT(answer, HasSubstr("`save` wrote no file"));
    EXPECT_THAT(answer, HasSubstr("y: the page has no save files"));
}

TEST(Desks, CompleteWithTheNamesOfEarlierLines) {
    EXPECT_EQ(
        OpenDesk{}.ask(R"("ask":"completions","earlier":["spawn \"","spawn hero"],"line":"print ","start":"hero.ze")"),
        R"({"words":["hero.Zeal"]})");
}

TEST(Desks, AnswerWhatIsNoRequestWithAnError) {
    workbench::Desk desk;
    for (const char* request : {"", "[]", R"({"ask":7})", R"({"ask":"duel","armor":3,"edits":{"a":1}})"})
        EXPECT_THAT(desk.answer(request, {}), testing::StartsWith(R"({"error":)"));
}

}  // namespace
}  // namespace tickwell::test
