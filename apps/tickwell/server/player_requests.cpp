#include "server/player_requests.hpp"

#include "server/admin_console.hpp"

namespace tickwell::app {
namespace {

/// These return why not, or else nothing.
std::string respawn_player(World& world, Entity player) {
    if (world.actor(player).alive()) return "only the dead may respawn";
    world.actor(player).respawn();
    return {};
}

std::string send_player(Session& session, Entity player, const std::string& name, const std::string& world) {
    if (!session.send_away) return "this world is in no network";
    const Result<> sent = session.send_away(player, name, world);
    return sent ? "" : sent.error().message;
}

}  // namespace

std::optional<std::string> grant_request(Session& session, const NamedEntity& player, const ClientMessage& message) {
    const std::optional<std::string_view> destination = message["travel"];
    if (!destination && !message["respawn"]) return std::nullopt;

    std::string refusal = "its player is not in the world";
    if (const std::optional<Entity> entity = session.world().find(player.second))
        refusal = destination ? send_player(session, *entity, player.first, std::string{*destination})
                              : respawn_player(session.world(), *entity);
    const std::string_view id = message["id"].value_or("");
    return refusal.empty() ? reply_message(id, false, {}) : reply_message(id, true, {refusal});
}

}  // namespace tickwell::app
