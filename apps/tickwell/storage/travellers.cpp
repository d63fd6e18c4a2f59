#include "storage/travellers.hpp"

#include <fmt/format.h>
#include <openssl/sha.h>

#include <set>

namespace tickwell::app {
namespace {

constexpr std::string_view without_save = "SELECT uuid, move, name, world, ''::bytea AS save, secret_hash, gone";
constexpr std::string_view with_save = "SELECT uuid, move, name, world, save, secret_hash, gone";

Traveller to_traveller(const Record& row) {
    return {row.uuid("uuid"),  row.number("move"),       row.text("name"), row.text("world"),
            row.bytes("save"), row.bytes("secret_hash"), row.flag("gone")};
}

/// In portions, so that each query is answered in time.
std::vector<Traveller> select_by_uuid(Postgres& database, std::string_view columns, std::span<const Uuid> uuids) {
    const std::size_t portion = columns == with_save ? 1000 : 20'000;
    const std::string query = fmt::format("{} FROM tickwell_travellers WHERE uuid = ANY($1) ORDER BY written", columns);
    std::vector<Traveller> found;
    for (std::size_t first = 0; first < uuids.size(); first += portion) {
        const std::span<const Uuid> some = uuids.subspan(first, std::min(portion, uuids.size() - first));
        for (const Record& row : database.run(query, {std::vector<Uuid>{some.begin(), some.end()}}))
            found.push_back(to_traveller(row));
    }
    return found;
}

bool write_move(Postgres& database, const Term& term, const Traveller& to) {
    const char* first_move =
        "INSERT INTO tickwell_travellers (uuid, move, name, world, save, writer, writer_epoch) "
        "SELECT $1, $2, $3, name, $5, $6, $7 FROM tickwell_worlds WHERE name = $4 "
        "ON CONFLICT DO NOTHING RETURNING move";
    const char* later_move =
        "UPDATE tickwell_travellers SET move = $2, name = $3, world = $4, save = $5, writer = $6, writer_epoch = $7, "
        "written = DEFAULT WHERE uuid = $1 AND move = $2::bigint - 1 "
        "AND EXISTS (SELECT FROM tickwell_worlds WHERE name = $4) RETURNING move";
    const std::vector<Parameter> values{to.uuid,    to.move,   to.name, to.world, Parameter::binary(to.save),
                                        term.world, term.epoch};
    if (!database.run(to.move == 1 ? first_move : later_move, values).empty()) return true;
    return !database.run("SELECT FROM tickwell_travellers WHERE uuid = $1 AND move >= $2", {to.uuid, to.move}).empty();
}

Records insert_player(Postgres& database, const Term& term, const Traveller& player, std::string_view on_conflict) {
    return database.run(
        fmt::format("INSERT INTO tickwell_travellers (uuid, move, name, world, save, secret_hash, writer, "
                    "writer_epoch, gone) VALUES ($1, 1, $2, $3, $4, $5, $3, $6, $7) {}",
                    on_conflict),
        {player.uuid, player.name, term.world, Parameter::binary(player.save), Parameter::binary(player.secret_hash),
         term.epoch, std::int64_t{player.is_gone}});
}

}  // namespace

std::string arrivals_channel(const std::string& world) { return "tickwell_to_" + world; }

Bytes hash_secret(std::string_view secret) {
    Bytes hash(SHA256_DIGEST_LENGTH, '\0');
    SHA256(reinterpret_cast<const unsigned char*>(secret.data()), secret.size(),
           reinterpret_cast<unsigned char*>(hash.data()));
    return hash;
}

std::vector<bool> write_moves(Postgres& database, const Term& term, std::span<const Traveller> moves) {
    std::vector<bool> happened;
    write_as_owner(database, term, [&] {
        std::set<std::string> destinations;
        for (const Traveller& move : moves) {
            happened.push_back(write_move(database, term, move));
            destinations.insert(move.world);
        }
        for (const std::string& world : destinations)
            database.run("SELECT pg_notify($1, '')", {arrivals_channel(world)});
    });
    return happened;
}

void mark_gone(Postgres& database, const Term& term, std::span<const Traveller> despawned) {
    if (despawned.empty()) return;
    std::vector<Uuid> uuids;
    std::vector<std::int64_t> moves;
    for (const Traveller& traveller : despawned) {
        uuids.push_back(traveller.uuid);
        moves.push_back(traveller.move);
    }
    database.run(
        "UPDATE tickwell_travellers AS traveller SET gone = true, save = '', writer = $3, writer_epoch = $4 "
        "FROM unnest($1::uuid[], $2::bigint[]) AS despawned (uuid, move) "
        "WHERE traveller.uuid = despawned.uuid AND traveller.move = despawned.move AND world = $3 AND NOT gone",
        {uuids, moves, term.world, term.epoch});
}

void add_imported_player(Postgres& database, const Term& term, const Traveller& player) {
    insert_player(database, term, player, "");
}

std::vector<Traveller> find_travellers(Postgres& database, std::span<const Uuid> uuids) {
    return select_by_uuid(database, without_save, uuids);
}

std::optional<Traveller> find_player(Postgres& database, const Bytes& secret_hash) {
    const Records rows = database.run(fmt::format("{} FROM tickwell_travellers WHERE secret_hash = $1", without_save),
                                      {Parameter::binary(secret_hash)});
    return rows.empty() ? std::nullopt : std::optional{to_traveller(rows[0])};
}

Traveller admit_player(Postgres& database, const Term& term, const Bytes& secret_hash, Uuid uuid) {
    std::optional<Traveller> player;
    write_as_owner(database, term, [&] {
        // The row keeps its UUID. A world whose checkpoint still has the old entity can then tell that it is stale.
        database.run(
            "UPDATE tickwell_travellers SET gone = false, move = move + 1, world = $2, writer = $2, writer_epoch = $3, "
            "written = DEFAULT WHERE secret_hash = $1 AND gone",
            {Parameter::binary(secret_hash), term.world, term.epoch});
        while (!(player = find_player(database, secret_hash))) {
            const Traveller newcomer{.uuid = uuid, .name = next_guest_name(database), .secret_hash = secret_hash};
            insert_player(database, term, newcomer, "ON CONFLICT (secret_hash) DO NOTHING");
        }
        database.run("SELECT pg_notify($1, '')", {arrivals_channel(term.world)});
    });
    return player.value();
}

bool is_player_name_taken(Postgres& database, const std::string& name) {
    return !database.run("SELECT FROM tickwell_travellers WHERE name = $1 AND secret_hash IS NOT NULL", {name}).empty();
}

std::string next_guest_name(Postgres& database) {
    while (true) {
        const std::string number = database.run("SELECT nextval('tickwell_guests')").at(0).text("nextval");
        // An imported player may have brought that name along.
        if (std::string name = std::string{guest_prefix} + number; !is_player_name_taken(database, name)) return name;
    }
}

std::vector<Traveller> ArrivalFeed::look(Postgres& database) {
    const std::string oldest_running =
        database.run("SELECT pg_snapshot_xmin(pg_current_snapshot()) AS oldest").at(0).text("oldest");
    const Records rows =
        database.run("SELECT uuid, move FROM tickwell_travellers WHERE world = $1 AND written >= $2 AND NOT gone",
                     {world_, oldest_running_.value_or("0")});

    std::map<Uuid, std::int64_t> listed;
    std::vector<Uuid> unseen;
    for (const Record& row : rows) {
        const Uuid uuid = row.uuid("uuid");
        const std::int64_t move = listed[uuid] = row.number("move");
        if (const auto seen = seen_.find(uuid); seen == seen_.end() || seen->second < move) unseen.push_back(uuid);
    }
    // Only this world's owner moves these on, and only once it has them. So they are still as they were listed.
    std::vector<Traveller> arrivals = select_by_uuid(database, with_save, unseen);

    if (!oldest_running_) seen_.clear();
    for (const auto& [uuid, move] : listed) seen_[uuid] = move;
    oldest_running_ = oldest_running;
    return arrivals;
}

}  // namespace tickwell::app
