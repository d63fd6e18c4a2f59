#pragma once

#include "support/play.hpp"

namespace tickwell::test {

/// A role in the state `A` that runs from its second tick on. Single quotes stand for double ones, and ` for single.
inline std::string role(std::string instructions, const std::string& rest = "") {
    instructions = "{'Type':'Generic','MaxHealth':10,'SpawnLockTime':0,'StartState':'A','Instructions':[" +
                   instructions + "]" + rest + "}";
    std::ranges::replace(instructions, '\'', '"');
    std::ranges::replace(instructions, '`', '\'');
    return instructions;
}

/// An instruction that hands the action `name` to the host when `sensor` matches.
inline std::string when(const std::string& sensor, const std::string& name = "Hit") {
    return "{'Continue':true,'Sensor':" + sensor + ",'Actions':[{'Type':'" + name + "'}]},";
}

/// An instruction that runs these actions once, when the stand-in `flag` is on.
inline std::string on(const std::string& flag, const std::string& actions) {
    return "{'Continue':true,'Sensor':{'Type':'" + flag + "','Once':true},'Actions':[" + actions + "]},";
}

}  // namespace tickwell::test
