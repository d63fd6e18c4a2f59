#include "server/roster.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <random>
#include <sstream>

#include "server/transport.hpp"

namespace tickwell::app {

std::string make_secret() {
    std::random_device source;
    return fmt::format("{:08x}{:08x}{:08x}{:08x}", source(), source(), source(), source());
}

bool same_secret(std::string_view a, std::string_view b) {
    if (a.size() != b.size()) return false;
    unsigned difference = 0;
    for (std::size_t index = 0; index < a.size(); ++index)
        difference |= static_cast<unsigned char>(a[index] ^ b[index]);
    return difference == 0;
}

void Roster::install(World& world) {
    const auto encode = [](const Roster& roster) {
        Bytes text;
        for (const auto& [name, secret] : roster.players) text += fmt::format("{} {}\n", name, secret);
        return text;
    };
    const auto decode = [](std::string_view bytes) {
        Roster roster;
        std::istringstream in{std::string{bytes}};
        for (Player player; in >> player.name >> player.secret;) roster.players.push_back(player);
        return std::optional{roster};
    };
    world.put_resource(Roster{});
    world.add_resource_codec<Roster>("tickwell.players", {encode, decode});
}

std::optional<Entity> find_player(Session& session, const std::string& name) {
    const auto group = session.cast().groups.find(name);
    if (group == session.cast().groups.end() || group->second.members.empty()) return std::nullopt;
    const std::optional<Entity> entity = session.world().find(group->second.members[0]);
    return entity && session.world().actor(*entity).is_player() ? entity : std::nullopt;
}

std::optional<Roster::Player> Roster::sign_in(Session& session, std::string_view secret) {
    auto player = std::ranges::find_if(players, [&](const Player& known) { return same_secret(known.secret, secret); });
    if (player != players.end() && find_player(session, player->name)) return *player;
    if (session.world().size() >= max_entities || (player == players.end() && players.size() >= server_limits::players))
        return std::nullopt;
    if (player == players.end()) player = players.insert(player, {"", make_secret()});
    for (auto number = player - players.begin() + 1;
         player->name.empty() || session.cast().groups.contains(player->name); ++number)
        player->name = fmt::format("{}{}", guest_prefix, number);
    World& world = session.world();
    session.cast().groups[player->name].members = {world.uuid(world.spawn_player())};
    return *player;
}

}  // namespace tickwell::app
