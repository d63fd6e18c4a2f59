#pragma once

namespace tickwell::detail {

/// What clients show of an entity besides its stats, a bit for each. The modules that own them note their changes in
/// the StatTable, which knows who is seen.
using HudParts = unsigned;

inline constexpr HudParts hud_effects = 1, hud_shared_effects = 2, hud_gear = 4, hud_cooldowns = 8, every_hud_part = 15;

}  // namespace tickwell::detail
