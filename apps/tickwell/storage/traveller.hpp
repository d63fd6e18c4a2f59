#pragma once

#include <string>
#include <tickwell/save.hpp>

namespace tickwell::app {

/// Clients' players are called this, and a number.
inline constexpr std::string_view guest_prefix = "guest-";

/// The row of an entity that has travelled, or that is a client's player. It is the truth about where that entity is.
struct Traveller {
    Uuid uuid{};
    /// Counts from 1. An entity with no row is at 0.
    std::int64_t move = 0;
    std::string name{}, world{};
    /// As of that move. It is empty for a player who has yet to be spawned.
    Bytes save{};
    /// Empty unless it is a client's player.
    Bytes secret_hash{};
    bool is_gone = false;
};

}  // namespace tickwell::app
