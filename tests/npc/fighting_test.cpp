#include "interactions/weapons.hpp"
#include "npc/roles.hpp"

namespace tickwell::test {
namespace {

std::string always(const std::string& actions) { return "{'Continue':true,'Actions':[" + actions + "]},"; }

std::string armour(const char* slot, int health) {
    return json(fmt::format(
        "{{'Armor':{{'ArmorSlot':'{}','StatModifiers':{{'Health':[{{'Amount':{},'CalculationType':'Additive'}}]}}}}}}",
        slot, health));
}

TEST(NpcGear, FollowsTheRoleThroughChangesAndEdits) {
    Play play{{{"Roles/Knight", role("", ",'Armor':['Helm','Of_The_Game','Vest']")},
               {"Roles/Squire", role("", ",'Armor':['Boots']")},
               {"Items/Helm", armour("Head", 1)},
               {"Items/Vest", armour("Chest", 2)},
               {"Items/Boots", armour("Legs", 4)},
               {"Items/Gift", armour("Head", 8)}}};
    play(
        "edition 2; spawn n Knight; expect n.Health == 13; equip n head Gift; role n Squire; wait 1t; expect n.Health "
        "== 22");
    play.pack.write("Roles/Squire", role("", ",'Armor':['Vest']"));
    play("reload; expect n.Health.max == 20");
}

TEST(NpcGear, IsNotWornInEdition1WhichSaysSo) {
    World world{load({{"Roles/Knight", role("", ",'Armor':['Helm']")}, {"Items/Helm", armour("Head", 1)}})};
    EXPECT_EQ(world.stats(world.spawn_npc("Knight").value()).max(stat::health), 10);
    EXPECT_THAT(assumptions(world),
                ElementsAre(testing::AllOf(testing::Field(&Assumption::subject, "Armor"),
                                           testing::Field(&Assumption::remedy, Assumption::Remedy::Edition2))));
}

TEST(NpcDamage, APlayersBlowIsAssumedOnlyIfPlayersMayBeSpared) {
    const auto assumed_after_a_blow = [](const std::string& group) {
        World world{load({{"Roles/Monk", role("", ",'DisableDamageGroups':['" + group + "']")}}), {.edition = 2}};
        world.actor(world.spawn_npc("Monk").value()).damage(1, world.spawn_player());
        return assumptions(world).size();
    };
    EXPECT_EQ(assumed_after_a_blow("Player"), 1U);
    EXPECT_EQ(assumed_after_a_blow("Monks"), 0U);
}

TEST(PartialRole, SaysThatItsHealthIsNotItsOwn) {
    World world{load({{"Roles/Ghost", json("{'Type':'Variant','Reference':'Template_Of_The_Game'}")}})};
    world.spawn_npc("Ghost").value();
    EXPECT_THAT(assumptions(world),
                ElementsAre(testing::Field(&Assumption::text, HasSubstr("no MaxHealth of its own"))));
}

TEST(NpcAttack, TakesTheOutermostVarsAndWaitsForItsChain) {
    const auto vars = [](int damage) { return "{'Blow':" + root(strike(damage)) + "}"; };
    Play play{
        {{"Roles/Base", role(always("{'Type':'Attack'}"), ",'HotbarItems':['W'],'InteractionVars':" + vars(1))},
         {"Roles/Inner", json("{'Type':'Variant','Reference':'Base','Modify':{'_InteractionVars':" + vars(2) + "}}")},
         {"Roles/Outer", json("{'Type':'Variant','Reference':'Inner','Modify':{'_InteractionVars':" + vars(5) + "}}")},
         {"Items/W",
          weapon(root("{'Type':'Replace','Var':'Blow'}," + pause_for(1)), ",'InteractionVars':" + vars(50))}}};
    play(
        "edition 2; spawn a; spawn n Outer; wait 1s; expect n.actions.Attack == 0; target n a; wait 2.5s; expect "
        "a.Health == 85");
    play("expect n.actions.Attack == 3; expect n.hits == 3; expect n.presses == 0");
}

TEST(NpcAttack, IsReadyInTheTickInWhichItsPauseEnds) {
    Play play{{{"Roles/Biter", role(always("{'Type':'Attack','Attack':'Bite','AttackPauseRange':[1,1]}"))},
               {"Roots/Bite", root(strike(1))}}};
    play("edition 2; spawn a; spawn n Biter; target n a; wait 31t; expect n.hits == 1; wait 1t; expect n.hits == 2");
}

TEST(NpcAttack, EndsWithARoleChange) {
    Play play{{{"Roles/Biter", role(always("{'Type':'Attack','Attack':'Bite'}"))},
               {"Roles/Tame", role("")},
               {"Roots/Bite", root(pause_for(1) + "," + strike(5))}}};
    play(
        "edition 2; spawn a; spawn n Biter; target n a; wait 0.5s; role n Tame; wait 2s; expect n.actions.Attack == 1; "
        "expect a.Health == 100");
}

TEST(NpcSpawn, BringsABatchOneByOneAndOutlastsASave) {
    const std::string spawn = "{'Type':'Spawn','Kind':'Calf','CountRange':[3,3],'DelayRange':[1,1],'SpawnState':'B'}";
    Play play{{{"Roles/Cow", role(on("Go", spawn))}, {"Roles/Calf", role(when("{'Type':'State','State':'B'}"))}}};
    play("edition 2; spawn cow Cow; move cow 4 5 6; wait 1t; flag cow Go on; wait 1t; expect cow/1.state == B; save s");
    EXPECT_THAT(play.refusal("print cow/2.role"), HasSubstr("there is no entity"));
    play("wait 9s; load s; wait 59t");
    World& world = play.session.world();
    EXPECT_EQ(world.size(), 3U);
    play("wait 9s; expect cow/3.role == Calf");
    EXPECT_EQ(world.size(), 4U);
    EXPECT_EQ(world.actor(world.entities().back()).position(), (Position{4, 5, 6}));
}

TEST(NpcSpawn, RunsThoughTheParentLeavesInTheSameTick) {
    Play play{{{"Roles/Egg", role(always("{'Type':'Spawn','Kind':'Chick','DelayRange':[0,0]},{'Type':'Despawn'}"))},
               {"Roles/Chick", role("")}}};
    play("edition 2; spawn egg Egg; wait 1s; expect egg.exists == false; expect egg/5.role == Chick");
}

TEST(NpcSpawn, ARoleThatSpawnsItselfIsHeldToALimit) {
    Play play{
        {{"Roles/Blob", role(always("{'Type':'Spawn','Kind':'Blob','CountRange':[100,100],'DelayRange':[0,0]}"))}}};
    play("edition 2; spawn b Blob; wait 5t");
    EXPECT_EQ(play.session.world().size(), 1U + 100 + 3 * 1000);
    EXPECT_THAT(play.take_warnings(), testing::Contains(HasSubstr("at most 1000 NPCs in a tick")));
}

const Files groups{
    {"Groups/Canines", json("{'IncludeRoles':['Wolf*','F?x']}")},
    {"Groups/Pets", json("{'IncludeRoles':['wolf_pup']}")},
    {"Groups/Wild", json("{'IncludeGroups':['Canines'],'ExcludeGroups':['Pets'],'IncludeRoles':['$player']}")},
    {"Groups/Kin", json("{'IncludeRoles':['$self']}")},
    {"Attitudes/Wary", json("{'Groups':{'Hostile':['Canines'],'Friendly':['Pets','Kin']}}")},
    {"Roles/Wolf", role("")},
    {"Roles/Wolf_Pup", role("")},
    {"Roles/Fox", role("")},
    {"Roles/wolfish", role("")}};

/// Those among the roles above, its own and a player for whom a filter passes.
std::vector<std::string> passing(const std::string& filter, const std::string& rest = "") {
    Files files = groups;
    files["Roles/Asker"] = role(when("{'Type':'Target','Filters':[" + filter + "]}"), rest);
    const Assets assets = load(files);
    std::vector<std::string> passed;
    for (const std::string other : {"Wolf", "Wolf_Pup", "Fox", "wolfish", "Asker", "player"}) {
        World world{assets, {.edition = 2}};
        const Entity asker = world.spawn_npc("Asker").value();
        world.npc(asker).set_target(other == "player" ? world.spawn_player() : world.spawn_npc(other).value());
        run_ticks(world, 2);
        if (!world.events<ActionReached>().empty()) passed.push_back(other);
    }
    return passed;
}

TEST(NpcGroups, AreSetsOfRolesWithPatternsAndSpecialNames) {
    EXPECT_THAT(passing("{'Type':'NPCGroup','IncludeGroups':['Canines']}"), ElementsAre("Wolf", "Wolf_Pup", "Fox"));
    EXPECT_THAT(passing("{'Type':'NPCGroup','IncludeGroups':['Wild','Kin']}"),
                ElementsAre("Wolf", "Fox", "Asker", "player"));
    EXPECT_THAT(passing("{'Type':'NPCGroup','ExcludeGroups':['Wild']}"), ElementsAre("Wolf_Pup", "wolfish", "Asker"));
    EXPECT_THAT(passing("{'Type':'NPCGroup','IncludeGroups':['Pets','Of_The_Game']}"), ElementsAre("Wolf_Pup"));
}

TEST(NpcGroups, ACycleIsAnError) {
    EXPECT_THAT(findings({{"Groups/A", json("{'IncludeGroups':['A']}")}}),
                ElementsAre(HasSubstr("cycle: groups form a cycle: A -> A")));
}

TEST(NpcAttitudes, ComeFromTheGroupAndThenTheDefaults) {
    const auto with = [](const char* attitude) {
        return passing(fmt::format("{{'Type':'Attitude','Attitudes':['{}']}}", attitude), ",'AttitudeGroup':'Wary'");
    };
    EXPECT_THAT(with("Hostile"), ElementsAre("Wolf", "Fox", "player"));
    EXPECT_THAT(with("Friendly"), ElementsAre("Wolf_Pup", "Asker"));
    EXPECT_THAT(with("Neutral"), ElementsAre("wolfish"));
}

TEST(NpcAttitudes, AnOverrideLastsItsDuration) {
    Play play{
        {{"Roles/Guard", role(on("Bribe", "{'Type':'OverrideAttitude','Attitude':'Friendly','Duration':2}") +
                              when("{'Type':'Target','Filters':[{'Type':'Attitude','Attitudes':['Friendly']}]}"))}}};
    play(
        "edition 2; spawn a; spawn n Guard; target n a; wait 1s; flag n Bribe on; wait 1s; save s; load s; wait 5s; "
        "expect n.actions.Hit == 60");
}

TEST(NpcGroups, ABeaconReachesOnlyItsGroups) {
    Files files = groups;
    const std::string listens = when("{'Type':'Beacon','Message':'Help'}");
    files["Roles/Wolf"] = files["Roles/Wolf_Pup"] = role(listens);
    files["Roles/Caller"] = role(on("Near", "{'Type':'Beacon','Message':'Help','TargetGroups':['Pets']}") +
                                 on("Far", "{'Type':'Beacon','Message':'Help','TargetGroups':['Of_The_Game']}"));
    Play play{files};
    play(
        "edition 2; spawn c Caller; spawn w Wolf; spawn p Wolf_Pup; flag c Near on; wait 1s; expect w.actions.Hit == "
        "0");
    play("flag c Far on; wait 1s; expect w.actions.Hit == 1; expect p.actions.Hit == 2");
}

}  // namespace
}  // namespace tickwell::test
