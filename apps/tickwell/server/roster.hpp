// Signing in.
#pragma once

#include <chrono>
#include <deque>
#include <optional>
#include <string>

#include "commands/session.hpp"
#include "system/workbench.hpp"

namespace tickwell::app {

/// 128 random bits, in hexadecimal.
std::string make_secret();
/// In a time that does not depend on where they differ.
bool same_secret(std::string_view a, std::string_view b);

/// The players who came once, asked for nothing and soon left, oldest first. They have nothing to lose, so a full
/// roster gives their places to newcomers. It is a resource of the world, and saved with it.
struct PassersBy {
    std::deque<std::string> names;
};

/// The players that have joined, and their secrets. It is a resource of the world, and saved with it.
struct Roster {
    struct Player {
        std::string name, secret;
    };
    struct Admission {
        Player player;
        Entity entity;
        bool is_new, displaced_another;
    };

    static constexpr std::string_view guest_prefix = "guest-";
    /// Whoever stays this long is no passer-by.
    static constexpr std::chrono::minutes shortest_stay{1};

    static void install(World& world);

    /// The player with this secret, or else a new one. Empty if there is no room, which there always is for the admin.
    std::optional<Admission> sign_in(Session& session, std::string_view secret, bool admin);

    std::vector<Player> players;

private:
    bool forget_a_passer_by(Session& session);
    Entity give_entity(Session& session, Player& player) const;
};

}  // namespace tickwell::app
