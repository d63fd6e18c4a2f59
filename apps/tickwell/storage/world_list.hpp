#pragma once

#include "storage/postgres.hpp"

namespace tickwell::app {

/// Is notified when a world gets its first checkpoint.
inline constexpr const char* new_worlds_channel = "tickwell_worlds";

struct ListedWorld {
    std::string name;
    /// Empty while nobody holds its lease.
    std::string owner;
    std::int64_t epoch = 0;
    /// As of its newest checkpoint.
    std::int64_t entities = 0;
    /// In seconds. Empty if it has never been served.
    std::optional<double> checkpoint_age;
};

/// In order of name.
std::vector<ListedWorld> list_worlds(Postgres& database);
/// The names of those that have ever been served, in order.
std::vector<std::string> served_worlds(Postgres& database);
/// The address of a world's owner. Empty while it has none, or one that has missed a renewal and so may be dead.
std::string owner_of(Postgres& database, const std::string& world);

}  // namespace tickwell::app
