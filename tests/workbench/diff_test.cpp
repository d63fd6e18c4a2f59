#include "diff/diff_report.hpp"
#include "interactions/weapons.hpp"

namespace tickwell::test {
namespace {

using namespace workbench;
using testing::AllOf;
using testing::Contains;
using testing::UnorderedElementsAre;

PackDiff compare(const Files& older, const Files& newer, bool goes_on = true) {
    return compare_packs({}, Folder{older}.path, Folder{newer}.path, [&](std::size_t, std::size_t) { return goes_on; });
}

std::string line_of(const std::string& id, const PackDiff::Difference& difference) {
    return fmt::format("{} {}: {} > {}", id, difference.what, difference.older.value_or("-"),
                       difference.newer.value_or("-"));
}

std::vector<std::string> changes_in(const PackDiff& diff) {
    std::vector<std::string> lines;
    for (const PackDiff::Change& change : diff.changes) {
        if (change.values.empty()) lines.push_back(change.asset.id + " " + change.kind);
        for (const PackDiff::Difference& value : change.values) lines.push_back(line_of(change.asset.id, value));
    }
    return lines;
}

std::vector<std::string> effects_in(const PackDiff& diff) {
    std::vector<std::string> lines;
    for (const PackDiff::Effect& effect : diff.effects)
        for (const PackDiff::Difference& figure : effect.figures) lines.push_back(line_of(effect.asset.id, figure));
    return lines;
}

std::string text_of(const PackDiff& diff) { return document_text(diff_document(diff, values_in_a_terminal), {}); }

TEST(Diff, ListsWhatChangedOnceParentsAreApplied) {
    const Files heirs{{"Stats/Heir", json("{'Parent':'Elder'}")}, {"Stats/Own", json("{'Parent':'Elder','Max':5}")}};
    Files older{{"Stats/Elder", json("{'Max':10}")}, {"Stats/Gone", "{}"}, {"Stats/Frail", "{}"}};
    Files newer{{"Stats/Elder", json("{'Max':20}")}, {"Stats/Fresh", "{}"}, {"Stats/Frail", "{"}};
    for (Files* version : {&older, &newer}) version->insert(heirs.begin(), heirs.end());
    const PackDiff diff = compare(older, newer);
    EXPECT_THAT(changes_in(diff), UnorderedElementsAre("Elder /Max: 10 > 20", "Heir /Max: 10 > 20", "Gone removed",
                                                       "Fresh added", "Frail broken"));
    EXPECT_THAT(effects_in(diff), Contains("Heir bounds: 0 to 10 > 0 to 20"));
    EXPECT_EQ(diff.unchanged_assets, 1U);
}

TEST(Diff, LayoutIsNoChange) {
    const PackDiff diff = compare({{"Stats/A", json("{'Max':10,'Min':1}")}},
                                  {{"Stats/A", json("\xEF\xBB\xBF{\r\n'Min': 1.0,\r\n'Max': 1e1}")}});
    EXPECT_THAT(text_of(diff), HasSubstr("Assets: 1 the same. Other files: all the same."));
}

TEST(Diff, TracesAStepToTheWeaponThatUsesIt) {
    const auto version = [](int damage) {
        return Files{{"Items/W", weapon(root("'Cut'," + pause_for(2)))}, {"Interactions/Cut", strike(damage)}};
    };
    const PackDiff diff = compare(version(10), version(16));
    EXPECT_THAT(effects_in(diff), Contains(AllOf(testing::StartsWith("W "), HasSubstr("damage a second: 5 > 8"))));
    EXPECT_EQ(diff.changes.at(0).trial, PackDiff::Trial::Showed);
}

// A game day is 2,880 s.
TEST(Diff, GivesTheTimeToARoleChange) {
    const auto version = [](int days) {
        const std::string grows = fmt::format(
            "'Instructions':[{{'Sensor':{{'Type':'Age','AgeRange':['P{}D','P99D']}},"
            "'Actions':[{{'Type':'Role','Role':'Cow'}}]}}]",
            days);
        return Files{{"Roles/Calf", json("{'Type':'Generic','MaxHealth':5," + grows + "}")},
                     {"Roles/Cow", json("{'Type':'Generic','MaxHealth':9}")}};
    };
    EXPECT_THAT(effects_in(compare(version(2), version(3))),
                ElementsAre(testing::ContainsRegex("becomes Cow.*2 game days.*becomes Cow.*3 game days")));
}

TEST(Diff, SaysWhatItCouldNotTry) {
    const auto version = [](int number) {
        return Files{{"Interactions/Unused", strike(number)},
                     {"Items/Heir", json(fmt::format("{{'Parent':'Of_The_Game','MaxStack':{}}}", number))},
                     {"Server/Drops/Loot.json", fmt::format("[{}]", number)}};
    };
    EXPECT_THAT(text_of(compare(version(1), version(2))),
                AllOf(testing::ContainsRegex("Unused +not tried"),
                      testing::ContainsRegex("Heir +tried only in part, for want of .*Of_The_Game"),
                      testing::ContainsRegex("Loot.json +changed")));
}

TEST(Diff, AStoppedOneStillListsEveryChange) {
    const auto version = [](const std::string& stat) { return Files{{"Stats/A", stat}, {"Stats/B", stat}}; };
    const PackDiff diff = compare(version(json("{'Max':1}")), version(json("{'Max':2}")), false);
    EXPECT_THAT(changes_in(diff), ElementsAre("A /Max: 1 > 2", "B /Max: 1 > 2"));
    EXPECT_THAT(text_of(diff), testing::ContainsRegex("B +not tried: the trials were stopped"));
}

TEST(Diffs, DoNotTakeTheFoldersNameForAChange) {
    const std::string dud = weapon(root("{'Type':'Condition','Crouching':true}"));
    EXPECT_THAT(effects_in(compare({{"Items/Dud", dud}, {"Items/Other", "{}"}}, {{"Items/Dud", "\n" + dud}})),
                IsEmpty());
}

}  // namespace
}  // namespace tickwell::test
