// Tickwell's tables in PostgreSQL. docs/reference/cluster.md describes them.
#pragma once

#include "storage/postgres.hpp"

namespace tickwell::app {

/// Makes the tables, or brings them up to date. Refused, with the code `newer-schema`, if a newer Tickwell has.
void migrate_schema(Postgres& database);

/// For those who only read. Refused unless the tables are there, in the version that this Tickwell knows.
void require_schema(Postgres& database);

}  // namespace tickwell::app
