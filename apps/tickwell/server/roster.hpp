#pragma once

#include <map>
#include <optional>
#include <string>

#include "commands/session.hpp"
#include "system/workbench.hpp"

namespace tickwell::app {

/// 128 random bits, in hexadecimal.
std::string make_secret();
/// In a time that does not depend on where they differ.
bool same_secret(std::string_view a, std::string_view b);

/// The players that have ever joined, and their secrets. It is a resource of the world, and saved with it.
struct Roster {
    struct Player {
        std::string name, secret;
    };

    static constexpr std::string_view guest_prefix = "guest-";

    static void install(World& world);

    /// The player with this secret, or else a new one. It has an entity afterwards. Empty if there is no room.
    std::optional<Player> sign_in(Session& session, std::string_view secret);

    std::vector<Player> players;
};

/// The entity of a name that `sign_in` gave, if it is still there.
std::optional<Entity> find_player(Session& session, const std::string& name);

}  // namespace tickwell::app
