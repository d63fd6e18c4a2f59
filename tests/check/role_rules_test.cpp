#include "check/checking.hpp"

namespace tickwell::test {
namespace {

Files one_role(const std::string& instructions, const std::string& rest = "") {
    return {{"Roles/R", sound_role(instructions, rest)}};
}

std::string in_state(const std::string& state, const std::string& actions = "{'Type':'Despawn'}") {
    return "{'Sensor':{'Type':'State','State':'" + state + "'},'Actions':[" + actions + "]}";
}
std::string go_to(const std::string& state) { return "{'Type':'State','State':'" + state + "'}"; }

std::string component(const std::string& kind, const std::string& content, const std::string& rest = "") {
    return "{'Type':'Component','Class':'" + kind + "','Content':" + content + rest + "}";
}

const std::string starts_in_a = ",'StartState':'A'";

TEST(RoleRules, StatesAreSetTestedAndWellFormed) {
    const std::string edge = "{'From':['A'],'To':['B']}", a_and_b = in_state("A", go_to("B")) + "," + in_state("B");
    expect_twins({
        {"error role-state at 'A'", one_role("<|" + in_state("A") + ">", starts_in_a), "the game drops this role"},
        {"error role-state at 'B'",
         one_role(in_state("A", "{'Type':'Despawn'}<|," + go_to("B") + ">") + "," + in_state("B"), starts_in_a),
         "nothing sets it"},
        {"error role-state at 'B'",
         one_role("{'Sensor':{'Type':'State','State':'B'<|,'IgnoreMissingSetState':true>}}")},
        {"error role-state at '.Nap'", one_role(in_state("A", go_to(".<Nap|Default>")), starts_in_a), "`A.Nap`"},
        {"error role-state at '.Default'",
         one_role("{<|'Sensor':{'Type':'State','State':'start'},>'Actions':[" + go_to(".Default") + "]}"), "enclosing"},
        {"error role-state at 'Z'", one_role(a_and_b, starts_in_a + ",'BusyStates':['<Z|B>']")},
        {"error role-state at 'B'",
         one_role(a_and_b,
                  starts_in_a + ",'StateTransitions':[{'States':[" + edge + "<," + edge + "|>],'Actions':[]}]"),
         "twice"},
        {"warning unreachable at 'B'", one_role(in_state("A", "{'Type':'Despawn'}<|," + go_to("B") + ">") + "," +
                                                    in_state("B", go_to("B") + "," + go_to("A")),
                                                starts_in_a)},
        {"warning dead-end at 'B'",
         one_role(in_state("A", go_to("B")) + "," + in_state("B", "<{'Type':'Nothing'}|" + go_to("A") + ">"),
                  starts_in_a)},
    });
}

TEST(RoleRules, AComponentHasSubstatesAndImports) {
    const std::string imports = ",'Parameters':{'_ImportStates':['Out']}",
                      leaves = "{'Actions':[{'Type':'ParentState','State':'Out'}]}";
    expect_twins({
        {"error role-state at 'A'",
         {{"Roles/C", component("Instruction", in_state("<A|.Default>"), ",'DefaultState':'.Default'")}}},
        {"error role-state at '.Default'",
         {{"Roles/C", component("Instruction", in_state(".Default"), "<|,'DefaultState':'.Default'>")}},
         "DefaultState"},
        {"error role-state at 'Out'",
         {{"Roles/C", component("Instruction", "<{}|" + leaves + ">", imports)}},
         "imported"},
        {"error role-state at [",
         {{"Roles/C", component("Instruction", leaves, imports)},
          {"Roles/R", sound_role("{'Reference':'C','Modify':{'_ExportStates':['start'<,'start'|>]}}")}}},
    });
}

TEST(RoleRules, NodesGetWhatTheyNeedAndStandWhereTheyMay) {
    const std::string player = "{'Type':'Player','Range':5}", watch = "'HeadMotion':{'Type':'Watch'}";
    expect_twins({
        {"error role-sensor at 'Watch'",
         one_role("{'Sensor':" + player + ",<'Instructions':[{" + watch + "}]|" + watch + ">}"), "has no sensor"},
        {"error role-sensor at 'Watch'",
         one_role("{'Sensor':{'Type':'Not','Sensor':<{'Type':'Any'}|" + player + ">}," + watch + "}")},
        {"error role-sensor at 'Remove'", one_role("{'Actions':[{'Type':'Remove'<|,'UseTarget':false>}]}")},
        {"error role-sensor at 'C'",
         {{"Roles/C", component("Action", "{'Type':'Remove'}")},
          {"Roles/R", sound_role("{<|'Sensor':{'Reference':'Of_The_Game'},>'Actions':[{'Reference':'C'}]}")}}},
        {"error role-place at 'HasInteracted'",
         one_role("", ",'<DeathInstruction|InteractionInstruction>':{'Sensor':{'Type':'HasInteracted'}}")},
        {"error role-place at 'LineOfSight'",
         one_role("{'Sensor':{'Type':'<Self|Target>','Filters':[{'Type':'LineOfSight'}]}}")},
        {"error contradiction at 'Instructions'", one_role("{'BodyMotion':{'Type':'Nothing'}<,'Instructions':[]|>}")},
        {"error bad-value at 9", one_role("{'Sensor':{'Type':'Player','Range':5,'MinRange':<9|2>}}")},
    });
}

TEST(RoleRules, ParametersAreDeclaredAndModifiedProperly) {
    const auto with = [](const std::string& declarations, const std::string& modify) {
        return Files{{"Roles/T", sound_role("", ",'SpawnLockTime':{'Compute':'N'},'Parameters':{" + declarations + "}",
                                            "Abstract")},
                     {"Roles/V", "{'Type':'Variant','Reference':'T','Modify':{" + modify + "}}"}};
    };
    const std::string n = "'N':{'Value':1}";
    expect_twins({
        {"error role-parameter at 2", with(n + ",'M':<2|{'Value':2}>", "")},
        {"error role-parameter at [", with(n + ",'L':{'Value':[]<|,'TypeHint':'String'>}", ""), "TypeHint"},
        {"error role-parameter at {", with(n + ",'M':{'Value':<{'Compute':'N'}|1>}", "")},
        {"error expression",
         {{"Roles/T", sound_role("", ",'SpawnLockTime':{'Compute':'2 * <M|N>'},'Parameters':{" + n + "}", "Abstract")}},
         "`M`"},
        {"error role-parameter at {", one_role("", ",'HotbarSize':<{'Compute':'3'}|3>"), "cannot be computed"},
        {"error unknown-parameter at 'M'", with(n, "'<M|N>':2")},
        {"error unknown-parameter at 'N'", with("'N':{'Value':1,'Private':<true|false>}", "'N':2")},
        {"error unknown-parameter at '$Comment'", with(n, "<'$Comment':'x'|>")},
        {"error wrong-type at '2'", with(n + ",'M':{'Value':1}", "'M':<'2'|2>")},
        {"error bad-value at -2", with(n, "'N':<-2|2>"), "`SpawnLockTime`"},
    });
}

TEST(RoleRules, ReferencesFitTheirPlace) {
    const Files sensor{{"Roles/C", component("Sensor", "{'Type':'Any'}", ",'Interface':'I'")}};
    const auto beside = [&](const std::string& instruction, const std::string& rest = "") {
        Files files = sensor;
        files["Roles/R"] = sound_role(instruction, rest);
        return files;
    };
    const std::string computed = "{'Sensor':{'Reference':{'Compute':'P'}";
    expect_twins({
        {"error bad-value at 'C'", beside("<{'Reference':'C'}|{'Sensor':{'Reference':'C'}}>"), "Class Sensor"},
        {"error role-reference at 'C'", beside("{'<HeadMotion|Sensor>':{'Reference':'C'}}"), "Class `Sensor`"},
        {"error wrong-type at 'C'", beside("{'Sensor':<'C'|{'Reference':'C'}>}")},
        {"error role-reference at 'L'", beside("{'Reference':'L','Local':true}<|,{'Type':'Reference','Name':'L'}>")},
        {"error role-reference at {",
         beside(computed + "<|,'Interfaces':['I']>}}", ",'Parameters':{'P':{'Value':'C'}}"), "needs `Interfaces`"},
        {"error role-reference at 'C'",
         beside(computed + ",'Interfaces':['<J|I>']}}", ",'Parameters':{'P':{'Value':'C'}}")},
        {"error role-reference at ''",
         beside(computed + ",'Interfaces':['I']<|,'Nullable':true>}}", ",'Parameters':{'P':{'Value':''}}")},
        {"error cycle", {{"Roles/C", component("Instruction", "{'Instructions':[<{'Reference':'C'}|>]}")}}},
    });
}

TEST(RoleRules, ASpawnableRoleHasWhatItUses) {
    expect_twins({
        {"error role-setup at true",
         one_role("{'Sensor':{'Type':'Any','Once':true},'BodyMotion':{'Type':'Nothing'}<|,'Enabled':false>}")},
        {"error role-setup at 'TakeOff'", one_role("{'BodyMotion':{'Type':'<TakeOff|Wander>'}}"), "`Fly`"},
        {"error role-setup at 'Fly'", one_role("", ",'InitialMotionController':'<Fly|Walk>'")},
        {"error role-setup at [", one_role("", ",'HotbarItems':['','','','']<|,'HotbarSize':4>")},
        {"error role-setup at 'LineOfSight'",
         one_role("{'Sensor':{'Type':'Target','Filters':[{'Type':'LineOfSight'}<,{'Type':'LineOfSight'}|>]}}")},
        {"error role-setup at false", one_role("", ",'BreathesInAir':false<|,'BreathesInWater':true>")},
        {"error role-setup at false",
         one_role("{'Sensor':{'Type':'Mob','Range':1,'GetNPCs':false<|,'GetPlayers':true>}}")},
        {"error role-setup at false", one_role("{'Sensor':{'Type':'Damage','Combat':false<|,'Other':true>}}")},
        {"warning syntax at ,", one_role("{'Continue':true<,|>}"), "comma"},
    });
}

}  // namespace
}  // namespace tickwell::test
