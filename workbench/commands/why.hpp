// The library's explanations, as text.
#pragma once

#include <tickwell/explain.hpp>
#include <tickwell/world.hpp>

namespace tickwell::workbench {

std::string why_stat(World& world, const std::string& name, Entity entity, StatId stat);
std::string why_npc(World& world, const std::string& name, Entity entity);

std::string why_press(World& world, const std::string& name, Entity entity, Button button);
/// Only the tree of steps from that.
std::string last_press_text(World& world, Entity entity, Button button);

/// With its place, if it has one.
std::string cause_text(const Cause& cause);
/// To the millisecond: "0.25 s".
std::string seconds_text(Duration duration);
/// `FILE:LINE`.
std::string place(const Location& where);

}  // namespace tickwell::workbench
