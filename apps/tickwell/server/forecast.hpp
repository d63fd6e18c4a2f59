#pragma once

#include "commands/session.hpp"
#include "system/workbench.hpp"

namespace tickwell::app {

/// Tells a page what each of its buttons would do at once, so that it can predict a press.
///
/// A C++ client predicts by running the rules itself. The page has no rules, and gets none written in JavaScript. So
/// the server presses each button on a copy of the player, in a world of its own, and sends what came of it.
class Forecaster {
public:
    explicit Forecaster(Session& session) : session_(session) {}

    /// The JSON message. The world must be of edition 2.
    std::string buttons_of(Entity player);

private:
    struct Forecast {
        Button button;
        std::string item, root;
        std::optional<Diagnostic> refusal{};
        std::vector<std::pair<StatId, float>> changes{};
        std::vector<ActiveEffect> effects{};
        Duration cooldown{};
    };

    World& rehearsal();
    void try_press(const Bytes& saved_player, Forecast& forecast);

    Session& session_;
    std::unique_ptr<World> rehearsal_;
    /// The session's, when that was made.
    std::uint64_t epoch_ = 0;
};

}  // namespace tickwell::app
