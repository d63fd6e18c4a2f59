#include "cluster/founding.hpp"

#include <fmt/format.h>

#include <random>
#include <ranges>
#include <unordered_map>

#include "server/roster.hpp"
#include "storage/travellers.hpp"

namespace tickwell::app {
namespace {

using NewUuids = std::unordered_map<Uuid, Uuid>;

void follow_uuids(Cast& cast, const NewUuids& renewed) {
    const auto now = [&](Uuid uuid) { return renewed.contains(uuid) ? renewed.at(uuid) : uuid; };
    for (auto& [name, group] : cast.groups) std::ranges::transform(group.members, group.members.begin(), now);
    for (const auto& [key, count] : std::exchange(cast.tallies, {})) cast.tallies[{now(key.first), key.second}] = count;
    for (auto [uuid, death] : std::exchange(cast.deaths, {})) {
        if (death.killer) death.killer = now(*death.killer);
        cast.deaths[now(uuid)] = death;
    }
}

void rename_player(Cast& cast, const std::string& from, const std::string& to) {
    auto group = cast.groups.extract(from);
    if (!group) return;
    group.key() = to;
    cast.groups.insert(std::move(group));
}

void warn_of_import(Session& session, const std::string& message) {
    session.tell(&Listener::warned, Diagnostic{Severity::Warning, "import", message});
}

}  // namespace

void renew_uuids(Session& session, Residents& residents, std::uint64_t seed) {
    World& world = session.world();
    residents.ledger() = {};
    std::set<Uuid> were_unloaded;
    for (auto& [uuid, holder] : std::exchange(residents.unloaded(), {})) {
        were_unloaded.insert(uuid);
        world.load(std::move(holder));
    }

    const std::vector<Entity> before = world.entities();
    const std::vector<Uuid> old_uuids = residents.uuids();
    const Bytes party = before.empty() ? Bytes{} : world.save_party(before);
    // The last slot to be freed is the first to be taken, so this keeps their order.
    for (const Entity entity : before | std::views::reverse) world.despawn(entity);
    world.reseed(seed);
    if (before.empty()) return;

    const std::vector<Entity> after = or_refuse(world.restore_party(party, UuidPolicy::Fresh)).entities;
    NewUuids renewed;
    for (std::size_t index = 0; index < after.size(); ++index) {
        const Uuid uuid = renewed[old_uuids[index]] = world.uuid(after[index]);
        if (were_unloaded.contains(old_uuids[index])) residents.unloaded().emplace(uuid, world.unload(after[index]));
    }
    follow_uuids(session.cast(), renewed);
}

std::vector<Traveller> enrol_players(Session& session, Residents& residents, Postgres& database, std::uint64_t seed) {
    World& world = session.world();
    world.resource<PassersBy>() = {};
    const std::vector<Roster::Player> players = std::exchange(world.resource<Roster>().players, {});
    std::set<std::string> names;
    for (const Roster::Player& player : players) names.insert(player.name);

    std::mt19937_64 spare_uuids{~seed};
    std::vector<Traveller> rows;
    for (const Roster::Player& player : players) {
        Traveller row{.move = 1, .name = player.name, .secret_hash = hash_secret(player.secret)};
        if (const std::optional<Traveller> other = find_player(database, row.secret_hash)) {
            warn_of_import(
                session,
                fmt::format("{0} has the secret of the network's {1}, who keeps it. So {0} stays here with no client",
                            backquoted(player.name), backquoted(other->name)));
            continue;
        }

        const std::optional<Entity> entity = entity_of(session, player);
        if (is_player_name_taken(database, row.name)) {
            while (names.contains(row.name) || session.cast().groups.contains(row.name))
                row.name = next_guest_name(database);
            if (entity) rename_player(session.cast(), player.name, row.name);
            warn_of_import(session, fmt::format("the network has a {} already, so this one is now {}",
                                                backquoted(player.name), backquoted(row.name)));
        }

        row.is_gone = !entity;
        row.uuid = entity ? world.uuid(*entity) : Uuid{spare_uuids(), spare_uuids()};
        if (entity) {
            row.save = world.save_entity(*entity);
            residents.ledger().entries[row.uuid] = {row.move, row.name, row.name, /*is_player=*/true,
                                                    /*is_visitor=*/true};
        }
        rows.push_back(std::move(row));
    }
    return rows;
}

}  // namespace tickwell::app
