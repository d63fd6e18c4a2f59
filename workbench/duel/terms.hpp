#pragma once

#include <tickwell/assets.hpp>

#include "commands/script.hpp"

namespace tickwell::workbench {

/// What a duel is fought with, as the user wrote it.
struct DuelTerms {
    std::string weapon{};
    /// A role, or `player`.
    std::string against{};
    std::vector<std::string> armor{}, their_armor{};
    std::string button = "primary", hold{}, within = "60s";
    /// Without one, rolls are `middle`.
    std::optional<std::uint64_t> seed{};
};

inline constexpr const char *duelist_name = "hero", *foe_name = "foe";

/// The scenario that fights it, without its `pack` lines. Throws Refusal for terms that the packs cannot meet.
std::string duel_scenario(const Assets& assets, const DuelTerms& terms);

/// A `pack` line for each, which holds wherever the scenario is saved.
std::string pack_lines(const std::vector<Pack>& packs);

}  // namespace tickwell::workbench
