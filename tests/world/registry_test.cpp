#include "npc/roles.hpp"

namespace tickwell::test {
namespace {

Files stat_with_condition(const std::string& keys) {
    return {{"Stats/S", R"({"Max":9,"Regenerating":[{"Amount":1,"RegenType":"Additive","Conditions":[{"Id":"Own",)" +
                            keys + "}]}]}"}};
}

std::vector<std::string> messages(const Files& files, const Registry& registry) {
    const Assets assets = load(files, registry);
    std::vector<std::string> found;
    for (const Diagnostic& diagnostic : assets.diagnostics()) found.push_back(diagnostic.message);
    return found;
}

Condition stat_is_low(const Node& fields) {
    return [stat = fields["Stat"].stat(), below = fields["Below"].number(50)](const ConditionContext& context) {
        return context.stats.get(stat) < below;
    };
}

TEST(Factories, CanNameAStat) {
    const Registry registry{.conditions = {{"Own", stat_is_low}}};
    World world{load(stat_with_condition(R"("Stat":"health")"), registry)};
    const StatId own = world.assets().find_stat("S").value();
    const Entity hurt = world.spawn_player(), whole = world.spawn_player();
    world.actor(hurt).damage(60);
    world.tick();
    EXPECT_EQ(world.stats(hurt).get(own), 1);
    EXPECT_EQ(world.stats(whole).get(own), 0);
    EXPECT_THAT(messages(stat_with_condition(R"("Stat":"Helth")"), registry),
                ElementsAre("no pack has the stat `Helth`: did you mean `Health`?"));
}

TEST(Factories, RunAgainForASaveOnlyIfAStatThatTheyNamedHasMoved) {
    std::map<std::string, int> calls;
    const Registry registry{.conditions = {{"Own", [&](const Node& fields) {
                                                ++calls[fields["Stat"].text()];
                                                return stat_is_low(fields);
                                            }}}};
    const std::string full = R"({"Max":99,"InitialValue":99})";
    World old{load({{"Stats/Zeal", full}})};
    const Entity hero = old.spawn_player();
    for (const char* stat : {"Health", "Zeal"}) {
        Files files = stat_with_condition(R"("Stat":")" + std::string{stat} + '"');
        files["Stats/Zeal"] = full;
        World world{load(files, registry)};
        world.restore(old.snapshot()).value();
        world.stats(hero).set(world.assets().find_stat(stat).value(), 10);
        run_ticks(world, 2);
        world.stats(hero).maximize(world.assets().find_stat(stat).value());
        run_ticks(world, 2);
        EXPECT_EQ(world.stats(hero).get(world.assets().find_stat("S").value()), 2) << stat;
    }
    EXPECT_THAT(calls, ElementsAre(testing::Pair("Health", 1), testing::Pair("Zeal", 2)));
}

TEST(Factories, ReadSecondsAndKnowWhereTheyAre) {
    Duration delay{};
    Location where;
    const auto timed = [&](const Node& fields) {
        delay = fields["Delay"].seconds(1s);
        where = fields["Delay"].where();
        return [](const ConditionContext&) { return true; };
    };
    const Registry registry{.conditions = {{"Own", timed}}};
    EXPECT_THAT(messages(stat_with_condition("\"Delay\":\n  0.25"), registry), IsEmpty());
    EXPECT_EQ(std::tuple(delay, where.line, where.column), std::tuple(Duration{250ms}, 2U, 3U));
    EXPECT_THAT(messages(stat_with_condition(R"("Delay":-1)"), registry), ElementsAre(HasSubstr("0 or more seconds")));
}

TEST(Factories, HaveTheKeysThatTheyDoNotReadReported) {
    const Files files = stat_with_condition(R"("Stat":"Health","Inverse":true,"Belw":5)");
    EXPECT_THAT(messages(files, {.conditions = {{"Own", stat_is_low}}}),
                ElementsAre(HasSubstr("did you mean `Below`?")));
    const auto keeps = [](const Node& fields) {
        return [fields](const ConditionContext&) { return bool{fields["Belw"]}; };
    };
    const auto lists = [](const Node& fields) {
        return [count = fields.children().size()](const ConditionContext&) { return count > 0; };
    };
    EXPECT_THAT(messages(files, {.conditions = {{"Own", keeps}}}), IsEmpty());
    EXPECT_THAT(messages(files, {.conditions = {{"Own", lists}}}), IsEmpty());
}

TEST(Factories, GiveSensorsAndActionsTheViewsOfTheirNpc) {
    Registry registry;
    registry.sensors["Hurt"] = [](const Node&) {
        return [](const NpcContext& context) {
            return context.stats.percent(stat::health) < 1 && context.npc.role() == "R";
        };
    };
    registry.actions["Shield"] = [](const Node&) {
        return [](const NpcContext& context) {
            context.actor.set_flag(Flag::Invulnerable, true);
            return true;
        };
    };
    World world{load({{"Roles/R", role(when("{'Type':'Hurt'}", "Shield"))}}, registry)};
    const Entity hurt = world.spawn_npc("R").value(), whole = world.spawn_npc("R").value();
    world.actor(hurt).damage(1);
    run_ticks(world, 2);
    EXPECT_TRUE(world.actor(hurt).invulnerable());
    EXPECT_FALSE(world.actor(whole).invulnerable());
    EXPECT_THAT(messages({{"Roles/R", role(when("{'Type':'Mob','Range':5,'Filters':[{'Type':'Hurt'}]}"))}}, registry),
                ElementsAre("`Hurt` is a sensor, and cannot be a filter"));
}

}  // namespace
}  // namespace tickwell::test
