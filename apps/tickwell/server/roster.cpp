#include "server/roster.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <iterator>
#include <sstream>

#include "server/transport.hpp"
#include "storage/traveller.hpp"

namespace tickwell::app {
namespace {

Bytes encode_passers_by(const PassersBy& passers_by) { return fmt::to_string(fmt::join(passers_by.names, "\n")); }

std::optional<PassersBy> decode_passers_by(std::string_view bytes) {
    std::istringstream in{std::string{bytes}};
    return PassersBy{{std::istream_iterator<std::string>{in}, {}}};
}

}  // namespace

std::optional<Entity> entity_of(Session& session, const Roster::Player& player) {
    const std::optional<Uuid> uuid = session.cast().find(player.name);
    const std::optional<Entity> entity = uuid ? session.world().find(*uuid) : std::nullopt;
    return entity && session.world().actor(*entity).is_player() ? entity : std::nullopt;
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

bool RosterKeeper::forget_a_passer_by() {
    std::deque<std::string>& names = session_.world().resource<PassersBy>().names;
    if (names.empty()) return false;
    const std::string name = names.front();
    names.pop_front();
    if (const auto entity = entity_of(session_, {name, ""})) session_.world().despawn(*entity);
    session_.cast().forget(name);
    std::erase_if(players(), [&](const Roster::Player& player) { return player.name == name; });
    return true;
}

Entity RosterKeeper::give_entity(Roster::Player& player) {
    Cast& cast = session_.cast();
    for (std::size_t number = players().size(); player.name.empty() || cast.groups.contains(player.name); ++number)
        player.name = fmt::format("{}{}", guest_prefix, number);
    const Entity entity = session_.world().spawn_player();
    cast.groups[player.name].members = {session_.world().uuid(entity)};
    return entity;
}

Verdict RosterKeeper::sign_in(const Knock& knock) {
    const bool world_is_full = session_.world().size() >= max_entities;
    const auto known = std::ranges::find_if(
        players(), [&](const Roster::Player& one) { return same_secret(one.secret, knock.secret); });
    if (known != players().end()) {
        std::erase(session_.world().resource<PassersBy>().names, known->name);
        std::optional<Entity> entity = entity_of(session_, *known);
        if (!entity && world_is_full) return verdict::NoRoom{};
        if (!entity) entity = give_entity(*known);
        return verdict::Admitted{known->name, known->secret, *entity};
    }

    if (world_is_full) return verdict::NoRoom{};
    const bool full = players().size() >= server_limits::players;
    const bool displaced = full && forget_a_passer_by();
    if (full && !displaced && !knock.is_admin) return verdict::NoRoom{};
    Roster::Player& newcomer = players().emplace_back(Roster::Player{"", knock.new_secret});
    const Entity entity = give_entity(newcomer);
    return verdict::Admitted{newcomer.name, newcomer.secret, entity, /*is_new=*/true, displaced};
}

std::function<Verdict()> RosterKeeper::knock(const Knock& knock) {
    return [this, knock] { return sign_in(knock); };
}

std::set<std::string> RosterKeeper::player_names() {
    std::set<std::string> names;
    for (const Roster::Player& player : players()) names.insert(player.name);
    return names;
}

void RosterKeeper::passed_by(const std::string& name) { session_.world().resource<PassersBy>().names.push_back(name); }

}  // namespace tickwell::app
