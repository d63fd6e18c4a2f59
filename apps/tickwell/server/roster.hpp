// Signing in to a world that keeps its own players.
#pragma once

#include <deque>
#include <optional>
#include <string>

#include "commands/session.hpp"
#include "server/doorkeeper.hpp"
#include "system/workbench.hpp"

namespace tickwell::app {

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

    static void install(World& world);

    std::vector<Player> players;
};

/// The entity of a player on the roster, if it is still there.
std::optional<Entity> entity_of(Session& session, const Roster::Player& player);

class RosterKeeper final : public Doorkeeper {
public:
    explicit RosterKeeper(Session& session) : session_(session) {}

    std::function<Verdict()> knock(const Knock& knock) override;
    std::set<std::string> player_names() override;
    void passed_by(const std::string& name) override;

private:
    std::vector<Roster::Player>& players() { return session_.world().resource<Roster>().players; }
    Verdict sign_in(const Knock& knock);
    bool forget_a_passer_by();
    Entity give_entity(Roster::Player& player);

    Session& session_;
};

}  // namespace tickwell::app
