#include <regex>

#include "support/packs.hpp"

namespace tickwell::test {
namespace {

using Names = std::vector<std::string>;

/// The first column of the table under this heading of docs/architecture.md, so that the manual is what is enforced.
Names documented_order(const std::string& heading) {
    std::istringstream page{read_file(in_project("docs/architecture.md"))};
    Names folders;
    bool inside = false;
    for (std::string line; std::getline(page, line);) {
        if (line.starts_with('#')) inside = line.ends_with("# " + heading);
        if (inside && line.starts_with("| `")) folders.push_back(line.substr(3, line.find('`', 3) - 3));
    }
    return folders;
}

/// Calls `visit(file, folder, included)` for each include of each source under `top`, with its `"` or `<`.
template <class Visit>
void for_each_include(const std::string& top, const Visit& visit) {
    for (const auto& entry : std::filesystem::recursive_directory_iterator{in_project(top)}) {
        std::istringstream source{entry.path().extension().string().ends_with("pp") ? read_file(entry.path()) : ""};
        for (std::string line; std::getline(source, line);)
            if (line.starts_with("#include "))
                visit(entry.path().filename().string(), entry.path().parent_path().filename().string(), line.substr(9));
    }
}

/// `below` are the folders of the part that this one is built on.
void expect_layered(const std::string& top, const Names& own, Names below = {}) {
    ASSERT_GE(own.size(), 3U);
    below.insert(below.end(), own.begin(), own.end());
    for_each_include(top, [&](const std::string& file, const std::string& folder, const std::string& included) {
        if (file == "main.cpp" || !included.starts_with('"') || included.find('/') == std::string::npos) return;
        const auto from = std::ranges::find(below, folder);
        const auto to = std::ranges::find(below, included.substr(1, included.find('/') - 1));
        EXPECT_TRUE(from != below.end() && to <= from) << folder << "/" << file << " includes " << included;
    });
}

TEST(Layers, AFolderIncludesOnlyEarlierOnes) {
    expect_layered("src", documented_order("The library"));
    expect_layered("workbench", documented_order("The workbench"));
    expect_layered("apps/tickwell", documented_order("The program"), documented_order("The workbench"));
}

TEST(Layers, OnlyTheLastOneKnowsTheWorld) {
    for_each_include("src", [](const std::string& file, const std::string& folder, const std::string& included) {
        const bool whole = included == "<tickwell/world.hpp>" || included == "<tickwell/tickwell.hpp>";
        EXPECT_TRUE(!whole || folder == "world") << folder << "/" << file;
    });
}

TEST(Layers, TheWorkbenchNeedsNothingThatAPageLacks) {
    const std::regex of_a_computer{
        "<(thread|future|mutex|fstream|iostream|csignal|unistd|sys/|sqlite|boost|tbb|edit).*"};
    for_each_include("workbench",
                     [&](const std::string& file, const std::string& /*folder*/, const std::string& included) {
                         EXPECT_FALSE(std::regex_match(included, of_a_computer)) << file << " includes " << included;
                     });
}

}  // namespace
}  // namespace tickwell::test
