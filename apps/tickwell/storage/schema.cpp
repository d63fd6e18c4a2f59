#include "storage/schema.hpp"

#include <fmt/format.h>

#include <array>

namespace tickwell::app {
namespace {

/// Entry n takes the tables from version n to n + 1. One that has been released is never changed.
constexpr std::array<std::string_view, 1> migrations{R"(
    CREATE TABLE tickwell_schema (version integer NOT NULL);
    INSERT INTO tickwell_schema VALUES (0);
    CREATE TABLE tickwell_worlds (
        name text PRIMARY KEY,
        owner text,
        epoch bigint NOT NULL DEFAULT 0,
        node text NOT NULL DEFAULT '',
        lease_ends timestamptz NOT NULL DEFAULT clock_timestamp());
    CREATE TABLE tickwell_checkpoints (
        world text REFERENCES tickwell_worlds ON DELETE CASCADE,
        number bigint,
        epoch bigint NOT NULL,
        upload bigint NOT NULL,
        node text NOT NULL,
        entities bigint NOT NULL,
        saved_at timestamptz NOT NULL DEFAULT clock_timestamp(),
        PRIMARY KEY (world, number));
    CREATE TABLE tickwell_chunks (
        world text REFERENCES tickwell_worlds ON DELETE CASCADE,
        epoch bigint,
        upload bigint,
        position bigint,
        bytes bytea NOT NULL,
        PRIMARY KEY (world, epoch, upload, position));
    ALTER TABLE tickwell_chunks ALTER bytes SET STORAGE EXTERNAL;
    CREATE TABLE tickwell_travellers (
        uuid uuid PRIMARY KEY,
        name text NOT NULL,
        world text NOT NULL REFERENCES tickwell_worlds,
        move bigint NOT NULL,
        save bytea NOT NULL,
        gone boolean NOT NULL DEFAULT false,
        secret_hash bytea UNIQUE,
        writer text NOT NULL,
        writer_epoch bigint NOT NULL,
        written xid8 NOT NULL DEFAULT pg_current_xact_id());
    CREATE INDEX tickwell_arrivals ON tickwell_travellers (world, written) WHERE NOT gone;
    CREATE UNIQUE INDEX tickwell_player_names ON tickwell_travellers (name) WHERE secret_hash IS NOT NULL;
    CREATE SEQUENCE tickwell_guests)"};

constexpr auto newest_schema = static_cast<std::int64_t>(migrations.size());

/// 0 if there are no tables.
std::int64_t schema_version(Postgres& database) {
    // to_regclass would answer from a cache, and miss what another node has made while this one waited for the lock.
    if (database.run("SELECT FROM pg_class WHERE relname = 'tickwell_schema' AND pg_table_is_visible(oid)").empty())
        return 0;
    const std::int64_t version = database.run("SELECT max(version) FROM tickwell_schema").at(0).number("max");
    if (version <= newest_schema) return version;
    throw Refusal{"newer-schema", fmt::format("this database has version {} of Tickwell's tables, and this Tickwell "
                                              "knows up to {}: use a newer one. Nothing was changed",
                                              version, newest_schema)};
}

}  // namespace

void migrate_schema(Postgres& database) {
    if (schema_version(database) == newest_schema) return;
    // Another would refuse some names, and that traveller would hold up all who come after it.
    if (const std::string encoding = database.run("SHOW server_encoding").at(0).text("server_encoding");
        encoding != "UTF8" && encoding != "SQL_ASCII")
        throw Refusal{
            "usage", fmt::format("this database's encoding is {}: make one with `createdb --encoding UTF8`", encoding)};
    database.transaction([&] {
        // Its key spells `Tickwell`.
        database.run("SELECT pg_advisory_xact_lock($1)", {std::int64_t{0x5469'636B'7765'6C6C}});
        for (std::int64_t version = schema_version(database); version < newest_schema; ++version)
            for (const std::string_view statement : split(migrations.at(static_cast<std::size_t>(version)), ';'))
                database.run(std::string{statement});
        database.run("UPDATE tickwell_schema SET version = $1", {newest_schema});
    });
}

void require_schema(Postgres& database) {
    if (schema_version(database) != newest_schema)
        throw Refusal{"database", "no world has been served from this database yet: see `tickwell serve --db`"};
}

}  // namespace tickwell::app
