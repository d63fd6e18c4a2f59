// The queries on travellers' rows. Those that write can be repeated, for when the answer to a COMMIT was lost.
#pragma once

#include <map>
#include <span>

#include "storage/lease.hpp"
#include "storage/traveller.hpp"

namespace tickwell::app {

/// The channel on which a world hears of arrivals.
std::string arrivals_channel(const std::string& world);
Bytes hash_secret(std::string_view secret);

/// Writes each move, if its row is at the one before. Returns for each whether the row is at it or past it by now. If
/// not, the move has certainly not happened, as when its world has been deleted.
std::vector<bool> write_moves(Postgres& database, const Term& term, std::span<const Traveller> moves);

/// These two are parts of a checkpoint's transaction.
void mark_gone(Postgres& database, const Term& term, std::span<const Traveller> despawned);
void add_imported_player(Postgres& database, const Term& term, const Traveller& player);

/// The rows that there are for these, without their saves.
std::vector<Traveller> find_travellers(Postgres& database, std::span<const Uuid> uuids);
std::optional<Traveller> find_player(Postgres& database, const Bytes& secret_hash);
/// Gives this secret a new row in the term's world, or moves its row there if that is gone.
Traveller admit_player(Postgres& database, const Term& term, const Bytes& secret_hash, Uuid uuid);
bool is_player_name_taken(Postgres& database, const std::string& name);
/// One that no node has been given before.
std::string next_guest_name(Postgres& database);

/// Hands out each move to one world once.
///
/// Listing all of the world's rows at each look would cost more, the more travellers have come. So a row has the id of
/// the transaction that wrote it, and a look asks only for those from the oldest transaction that was still running at
/// the last look. No commit can slip past that, in whatever order they land. A row may then be listed several times, so
/// the moves that were handed out are kept.
class ArrivalFeed {
public:
    /// `seen` has the moves that the world holds already.
    ArrivalFeed(std::string world, std::map<Uuid, std::int64_t> seen)
        : world_(std::move(world)), seen_(std::move(seen)) {}

    /// If it throws, nothing counts as handed out.
    std::vector<Traveller> look(Postgres& database);
    /// Has the next look list every row. A database that has crashed may give a transaction's id out again.
    void start_over() { oldest_running_.reset(); }
    /// For one whose row has moved on.
    void forget(Uuid uuid) { seen_.erase(uuid); }

private:
    std::string world_;
    std::optional<std::string> oldest_running_;
    std::map<Uuid, std::int64_t> seen_;
};

}  // namespace tickwell::app
