#include "interactions/weapons.hpp"

namespace tickwell::test {
namespace {

using testing::AllOf;
using testing::Contains;
using testing::Not;
using testing::UnorderedElementsAre;

std::vector<std::string> values_of(const Assets& assets, AssetKind kind, const std::string& id) {
    std::vector<std::string> lines;
    for (const AssetValue& value : asset_values(assets, {kind, id}).value())
        lines.push_back(value.pointer + "=" + value.text);
    return lines;
}

const Files family{
    {"Stats/Elder", json("{'Max':50,\n'Min':1.0,'Regenerating':[{'Interval':1,'Amount':2e0,'RegenType':'Additive'}]}")},
    {"Stats/Heir", json("{'Parent':'Elder','Max':80}")}};

TEST(Contents, AnAssetHasItsParentsValues) {
    EXPECT_THAT(
        values_of(load(family), AssetKind::Stat, "heir"),
        AllOf(Contains("/Max=80"), Contains("/Min=1"), Contains("/Regenerating/0/Amount=2"), Not(Contains("/Max=50"))));
}

TEST(Contents, ARoleHasItsTemplateAndComponentsPutIn) {
    const Assets assets = load({
        {"Roles/Nap", json("{'Type':'Component','Class':'Action','Parameters':{'For':{'Value':1}},"
                           "'Content':{'Type':'Timeout','Delay':[{'Compute':'For'},9]}}")},
        {"Roles/Beast",
         json("{'Type':'Abstract','Parameters':{'Size':{'Value':1}},'MaxHealth':{'Compute':'Size*10'},"
              "'Instructions':[{'Actions':[{'Reference':'Nap','Modify':{'For':{'Compute':'Size'}}}]}]}")},
        {"Roles/Bear", json("{'Type':'Variant','Reference':'Beast','Modify':{'Size':3}}")},
    });
    EXPECT_THAT(values_of(assets, AssetKind::Role, "Bear"),
                UnorderedElementsAre("/MaxHealth=30", "/Instructions/0/Actions/0/Type=\"Timeout\"",
                                     "/Instructions/0/Actions/0/Delay/0=3", "/Instructions/0/Actions/0/Delay/1=9"));
}

TEST(Contents, AnEditedNumberReachesHeirsAndLeavesTheOriginal) {
    const Assets assets = load(family);
    const Assets edited = with_number(assets, {AssetKind::Stat, "Elder"}, "/Min", 12.5).value();
    const auto min_of_heir = [](const Assets& version) {
        World world{version};
        return world.stats(world.spawn_player()).min(version.find_stat("Heir").value());
    };
    EXPECT_EQ(min_of_heir(edited), 12.5F);
    EXPECT_EQ(min_of_heir(assets), 1);
}

TEST(Contents, APointerMustNameANumberOfThatFile) {
    const Assets assets = load(family);
    const auto refusal = [&](const std::string& id, std::string_view pointer) {
        return with_number(assets, {AssetKind::Stat, id}, pointer, 1).error().message;
    };
    EXPECT_THAT(refusal("Elder", "/Regenerating/0/Amuont"), HasSubstr("`Amount`"));
    EXPECT_THAT(refusal("Elder", "/Regenerating/1/Amount"), HasSubstr("count from 0"));
    EXPECT_THAT(refusal("Elder", "/Regenerating"), HasSubstr("not a number"));
    EXPECT_THAT(refusal("Elder", "Max"), HasSubstr("starts with `/`"));
    EXPECT_THAT(refusal("Heir", "/Min"), HasSubstr("Elder.json:2"));
}

TEST(Contents, OtherFilesDifferByValueAndNotByLayout) {
    const auto digest = [](const std::string& name, const std::string& text) {
        const auto files = other_files(Pack::from_memory("p", {{name, text}, {pack_path("Stats/A"), "{}"}})).value();
        EXPECT_EQ(files.size(), 1U);
        return files.at(0).digest;
    };
    EXPECT_EQ(digest("Server/Drops/a.json", "{\"A\":1}"), digest("Server/Drops/a.json", "{\r\n  \"A\": 1.0\r\n}"));
    EXPECT_NE(digest("Server/Drops/a.json", "{\"A\":1}"), digest("Server/Drops/a.json", "{\"A\":2}"));
    EXPECT_NE(digest("Common/a.png", "1"), digest("Common/a.png", "1 "));
}

}  // namespace
}  // namespace tickwell::test
