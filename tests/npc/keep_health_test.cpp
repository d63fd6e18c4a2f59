#include "support/play.hpp"
#include "support/quest.hpp"

namespace tickwell::test {
namespace {

Files cub_and_bear(const std::string& cub_health = "20") {
    return with_quotes({
        {"Roles/Cub", "{'Type':'Generic','MaxHealth':" + cub_health + "}"},
        {"Roles/Bear", "{'Type':'Generic','MaxHealth':80}"},
        {"Roles/Shifter",
         "{'Type':'Generic','MaxHealth':40,'Instructions':[{'Sensor':{'Type':'Any'},'Actions':[{'Type':"
         "'Role','Role':'Bear','KeepHealth':'share'}]}]}"},
    });
}

TEST(KeepHealth, KeepsTheValueOrTheShareAlsoThroughASave) {
    Play play{cub_and_bear()};
    play("spawn a Cub; damage a 5; role a Bear --keep-health share; save s; load s; wait 1t; expect a.Health == 60");
    play("role a Cub --keep-health value; wait 1t; expect a.Health == 20");
    play("damage a 13; role a Bear --keep-health value; wait 1t; expect a.Health == 7");
    play("role a Cub; wait 1t; expect a.Health == 20");
    play("spawn b Shifter; damage b 30; wait 3s; expect b.role == Bear; expect b.Health == 20");
    EXPECT_THAT(play.refusal("role a Bear --keep-health shar"), HasSubstr("did you mean `share`?"));
}

TEST(RoleChange, CanBeToldFromAnUnload) {
    World world{load(cub_and_bear())};
    const Entity cub = world.spawn_npc("Cub").value();
    const Uuid uuid = world.uuid(cub);
    std::vector<bool> seen;
    world.on_remove([&](Entity entity, RemoveReason /*reason*/) { seen.push_back(world.is_changing_role(entity)); });
    world.on_add([&](Entity entity, AddReason /*reason*/) { seen.push_back(world.is_changing_role(entity)); });
    world.npc(cub).request_role("Bear").value();
    world.tick();
    world.load(world.unload(world.find(uuid).value()));
    EXPECT_THAT(seen, ElementsAre(true, true, false, false));
}

TEST(RoleChange, AnEditOfTheRoleIsNoneAndKeepsTheHostsComponents) {
    struct Collar {
        Bytes name;
    };
    World world{load(cub_and_bear())};
    world.make_role_scoped<Collar>();
    world.add_component_codec<Collar>("collar", {[](const Collar& collar) { return collar.name; },
                                                 [](std::string_view name) { return Collar{Bytes{name}}; }});
    const Entity cub = world.spawn_npc("Cub").value();
    world.put(cub, Collar{"Bruin"});
    world.reload(load(cub_and_bear("30"))).value();
    EXPECT_EQ(world.stats(cub).max(stat::health), 30);
    EXPECT_EQ(world.get<Collar>(cub).name, "Bruin");
}

TEST(ActionReached, UnpacksIntoTheFourMembersOfTheFirstRelease) {
    const auto [npc, uuid, type, fields] = ActionReached{{}, {}, "PlaySound", {}, 3};
    EXPECT_EQ(type, "PlaySound");
}

}  // namespace
}  // namespace tickwell::test
