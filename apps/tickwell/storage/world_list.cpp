#include "storage/world_list.hpp"

namespace tickwell::app {

std::vector<ListedWorld> list_worlds(Postgres& database) {
    const Records rows = database.run(
        "SELECT name, CASE WHEN lease_ends > clock_timestamp() THEN owner END AS owner, worlds.epoch, entities, "
        "saved_at IS NOT NULL AS is_served, extract(epoch FROM clock_timestamp() - saved_at) AS age "
        "FROM tickwell_worlds AS worlds LEFT JOIN LATERAL (SELECT entities, saved_at FROM tickwell_checkpoints "
        "WHERE world = name ORDER BY number DESC LIMIT 1) AS newest ON true ORDER BY name");
    std::vector<ListedWorld> worlds;
    for (const Record& row : rows)
        worlds.push_back({row.text("name"), row.text("owner"), row.number("epoch"), row.number("entities"),
                          row.flag("is_served") ? std::optional{row.real("age")} : std::nullopt});
    return worlds;
}

std::vector<std::string> served_worlds(Postgres& database) {
    std::vector<std::string> names;
    for (const Record& row : database.run("SELECT DISTINCT world FROM tickwell_checkpoints ORDER BY world"))
        names.push_back(row.text("world"));
    return names;
}

std::string owner_of(Postgres& database, const std::string& world) {
    const Records rows = database.run(
        "SELECT owner FROM tickwell_worlds WHERE name = $1 AND lease_ends > clock_timestamp() + interval '7 s'",
        {world});
    return rows.empty() ? "" : rows[0].text("owner");
}

}  // namespace tickwell::app
