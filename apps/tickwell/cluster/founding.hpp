// What a world needs before its first checkpoint, whether a scenario has set it up or a save file was loaded.
#pragma once

#include "cluster/residents.hpp"
#include "storage/postgres.hpp"

namespace tickwell::app {

/// Gives every entity a UUID from this seed, since the same scenario or file may start several worlds. Names, targets
/// and the sources of effects follow.
void renew_uuids(Session& session, Residents& residents, std::uint64_t seed);

/// Takes the players off the world's roster, and returns the rows that they must get with the first checkpoint.
std::vector<Traveller> enrol_players(Session& session, Residents& residents, Postgres& database, std::uint64_t seed);

}  // namespace tickwell::app
