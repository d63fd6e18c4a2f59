#include "support/packs.hpp"

namespace tickwell::test {
namespace {

/// Names each folder in place of its files, and notes what it is asked.
struct LazySource final : PackSource {
    Result<std::vector<File>> list(const std::string& folder) override {
        asked.push_back(folder);
        return folders.at(folder);
    }
    Result<std::string> read(const File& file) override {
        asked.push_back(file.path);
        return text;
    }

    std::string text = R"({"Max":7})";
    std::map<std::string, std::vector<File>> folders{
        {"", {{"Common/"}, {"Server/"}}},
        {"Server/", {{"Server/Entity/Stats/Zeal.json", 9}, {"Server/Entity/Stats/art.png", 1U << 30U}}}};
    std::vector<std::string> asked;
};

TEST(PackSources, FilesInMemoryLoadAndAreCheckedLikeAFolders) {
    const Pack pack =
        Pack::from_memory("Mód", {{R"(.\Wrap\Server\Entity\Stats\Zeal.json)", "{\"Max\":7,\n\"Mni\":1}"}});
    const Assets assets = load_assets({pack}).value();
    EXPECT_EQ(assets.stat(assets.find_stat("Zeal").value()).max, 7);
    EXPECT_THAT(to_string(check_packs({pack}).value().at(0)),
                testing::StartsWith("Mód/Wrap/Server/Entity/Stats/Zeal.json:2:1: warning"));
    EXPECT_EQ(load_assets({Pack::from_memory("empty", {})}).error().code, "no-pack");
}

TEST(PackSources, AreAskedOnlyForWhatMatters) {
    const auto source = std::make_shared<LazySource>();
    EXPECT_TRUE(load_assets({Pack::from_source("lazy", source)}).value().find_stat("Zeal"));
    EXPECT_THAT(source->asked, ElementsAre("", "Server/", "Server/Entity/Stats/Zeal.json"));
}

TEST(PackSources, CannotGetPastTheLimits) {
    const auto source = std::make_shared<LazySource>();
    source->text += "   ";
    EXPECT_THAT(load_assets({Pack::from_source("lazy", source)}).error().message, HasSubstr("listed with 9 bytes"));
    source->folders["Server/"][0].size = 1U << 30U;
    source->asked.clear();
    EXPECT_EQ(load_assets({Pack::from_source("lazy", source)}).error().code, "limit");
    EXPECT_THAT(source->asked, ElementsAre("", "Server/"));
}

}  // namespace
}  // namespace tickwell::test
