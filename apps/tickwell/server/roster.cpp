#include "server/roster.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <iterator>
#include <random>
#include <sstream>

#include "server/transport.hpp"

namespace tickwell::app {
namespace {

/// The entity of a name that `sign_in` gave, if it is still there.
std::optional<Entity> find_player(Session& session, const std::string& name) {
    const std::optional<Uuid> uuid = session.cast().find(name);
    const std::optional<Entity> entity = uuid ? session.world().find(*uuid) : std::nullopt;
    return entity && session.world().actor(*entity).is_player() ? entity : std::nullopt;
}

Bytes encode_passers_by(const PassersBy& passers_by) { return fmt::to_string(fmt::join(passers_by.names, "\n")); }

std::optional<PassersBy> decode_passers_by(std::string_view bytes) {
    std::istringstream in{std::string{bytes}};
    return PassersBy{{std::istream_iterator<std::string>{in}, {}}};
}

}  // namespace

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
    world.put_resource(PassersBy{});
    world.add_resource_codec<PassersBy>("tickwell.passers-by", {encode_passers_by, decode_passers_by});
}

bool Roster::forget_a_passer_by(Session& session) {
    std::deque<std::string>& names = session.world().resource<PassersBy>().names;
    if (names.empty()) return false;
    const std::string name = names.front();
    names.pop_front();
    if (const auto entity = find_player(session, name)) session.world().despawn(*entity);
    session.cast().forget(name);
    std::erase_if(players, [&](const Player& player) { return player.name == name; });
    return true;
}

Entity Roster::give_entity(Session& session, Player& player) const {
    for (std::size_t number = players.size(); player.name.empty() || session.cast().groups.contains(player.name);
         ++number)
        player.name = fmt::format("{}{}", guest_prefix, number);
    const Entity entity = session.world().spawn_player();
    session.cast().groups[player.name].members = {session.world().uuid(entity)};
    return entity;
}

std::optional<Roster::Admission> Roster::sign_in(Session& session, std::string_view secret, bool admin) {
    const bool world_is_full = session.world().size() >= max_entities;
    const auto known =
        std::ranges::find_if(players, [&](const Player& one) { return same_secret(one.secret, secret); });
    if (known != players.end()) {
        std::erase(session.world().resource<PassersBy>().names, known->name);
        std::optional<Entity> entity = find_player(session, known->name);
        if (!entity && world_is_full) return std::nullopt;
        if (!entity) entity = give_entity(session, *known);
        return Admission{*known, *entity, false, false};
    }

    if (world_is_full) return std::nullopt;
    const bool full = players.size() >= server_limits::players;
    const bool displaced = full && forget_a_passer_by(session);
    if (full && !displaced && !admin) return std::nullopt;
    Player& newcomer = players.emplace_back(Player{"", make_secret()});
    const Entity entity = give_entity(session, newcomer);
    return Admission{newcomer, entity, true, displaced};
}

}  // namespace tickwell::app
