// The library's explanations, as text.
#pragma once

#include <tickwell/world.hpp>

namespace tickwell::workbench {

std::string why_stat(World& world, const std::string& name, Entity entity, StatId stat);
std::string why_npc(World& world, const std::string& name, Entity entity);

/// To the millisecond: "0.25 s".
std::string seconds_text(Duration duration);
/// `FILE:LINE`.
std::string place(const Location& where);

}  // namespace tickwell::workbench
