#include "support/quest.hpp"

namespace tickwell::test {
namespace {

using enum ChainOutcome::State;

TEST(Outcome, TellsWhetherAChainWentOffAndWhyNot) {
    const Assets assets = load(quest_pack({
        {"Roots/Heave",
         "{'Interactions':[{'Type':'StatsCondition','Costs':{'Grit':20},'Next':{'Type':'ChangeStat',"
         "'StatModifiers':{'Grit':-20}}}]}"},
        {"Roots/Groan",
         "{'Interactions':[{'Type':'StatsCondition','Costs':{'Grit':20},'Failed':{'Type':'Sigh','RunTime':1}}]}"},
    }));
    for (const int edition : {1, 2}) {
        World world{assets, {.edition = edition}};
        Effects hero = world.effects(world.spawn_player());
        const ChainOutcome paid = hero.start(assets.find_root("Heave").value()).value();
        EXPECT_EQ(std::tuple(paid.state, paid.failure.has_value(), paid.has_acted), std::tuple(Succeeded, false, true));

        const ChainOutcome broke = hero.start("heave").value();
        EXPECT_EQ(std::pair(broke.state, broke.has_acted), std::pair(Failed, false));
        EXPECT_EQ(broke.failure.value().message, "it needs 20 of `Grit`, and has 5");
        EXPECT_THAT(broke.failure.value().where.file, HasSubstr("Heave.json"));

        const ChainOutcome sighed = hero.start(assets.find_root("Groan").value()).value();
        EXPECT_EQ(std::pair(sighed.state, sighed.failure.has_value()),
                  std::pair(edition == 1 ? Succeeded : Running, true));
        EXPECT_EQ(hero.start(RootId{}).error().code, "missing-reference");
    }
}

}  // namespace
}  // namespace tickwell::test
