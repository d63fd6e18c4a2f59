#include "storage/database_checkpoints.hpp"

#include <zstd.h>

#include "storage/travellers.hpp"
#include "storage/world_list.hpp"

namespace tickwell::app {

namespace {

constexpr std::size_t chunk_size = 1U << 20U;

/// PostgreSQL's own compression takes ten times as long, and would leave the network to carry every byte.
Bytes pack_chunk(std::string_view plain) {
    Bytes packed(ZSTD_compressBound(plain.size()), '\0');
    const std::size_t size =
        ZSTD_compress(packed.data(), packed.size(), plain.data(), plain.size(), /*compressionLevel=*/1);
    if (ZSTD_isError(size)) throw Refusal{"out-of-memory", "there is not enough memory to pack a checkpoint"};
    packed.resize(size);
    return packed;
}

std::optional<Bytes> unpack_chunk(std::string_view packed) {
    Bytes plain(chunk_size, '\0');
    const std::size_t size = ZSTD_decompress(plain.data(), plain.size(), packed.data(), packed.size());
    if (ZSTD_isError(size)) return std::nullopt;
    plain.resize(size);
    return plain;
}

}  // namespace

std::vector<std::int64_t> DatabaseCheckpoints::numbers() {
    std::vector<std::int64_t> found;
    for (const Record& row :
         database_.run("SELECT number FROM tickwell_checkpoints WHERE world = $1 ORDER BY number DESC", {term_.world}))
        found.push_back(row.number("number"));
    return found;
}

std::optional<std::string> DatabaseCheckpoints::last_writer() {
    const Records rows = database_.run(
        "SELECT node FROM tickwell_checkpoints WHERE world = $1 ORDER BY number DESC LIMIT 1", {term_.world});
    return rows.empty() ? std::nullopt : std::optional{rows[0].text("node")};
}

Result<Checkpoint> DatabaseCheckpoints::fetch(std::int64_t number) {
    const Records rows = database_.run(
        R"(SELECT epoch, upload, to_char(saved_at AT TIME ZONE 'UTC', 'YYYY-MM-DD"T"HH24:MI:SS"Z"') AS saved_at )"
        "FROM tickwell_checkpoints WHERE world = $1 AND number = $2",
        {term_.world, number});
    if (rows.empty()) return tl::unexpected{Diagnostic{Severity::Error, "damaged-save", "it has just been replaced"}};

    Checkpoint checkpoint{number, rows[0].text("saved_at"), {}};
    for (std::int64_t position = 0;; ++position) {
        const Records chunk = database_.run(
            "SELECT bytes FROM tickwell_chunks WHERE world = $1 AND epoch = $2 AND upload = $3 AND position = $4",
            {term_.world, rows[0].number("epoch"), rows[0].number("upload"), position});
        if (chunk.empty()) return checkpoint;
        const std::optional<Bytes> plain = unpack_chunk(chunk[0].bytes("bytes"));
        if (!plain) return tl::unexpected{Diagnostic{Severity::Error, "damaged-save", "it is damaged"}};
        checkpoint.snapshot += *plain;
    }
}

void DatabaseCheckpoints::upload(std::string_view snapshot) {
    for (std::size_t start = 0; start < snapshot.size(); start += chunk_size)
        database_.run(
            "INSERT INTO tickwell_chunks (world, epoch, upload, position, bytes) "
            "SELECT name, epoch, $4, $5, $6 FROM tickwell_worlds WHERE name = $1 AND epoch = $2 AND node = $3",
            {term_.world, term_.epoch, term_.node, uploads_, static_cast<std::int64_t>(start / chunk_size),
             Parameter::binary(pack_chunk(snapshot.substr(start, chunk_size)))});
}

void DatabaseCheckpoints::publish(const NewCheckpoint& checkpoint) {
    const Records added = database_.run(
        "INSERT INTO tickwell_checkpoints (world, number, epoch, upload, node, entities) "
        "SELECT $1, coalesce(max(number), 0) + 1, $2, $3, $4, $5 FROM tickwell_checkpoints WHERE world = $1 "
        "RETURNING number",
        {term_.world, term_.epoch, uploads_, term_.node, static_cast<std::int64_t>(checkpoint.entities)});
    const std::int64_t number = added.at(0).number("number");
    database_.run("DELETE FROM tickwell_checkpoints WHERE world = $1 AND number <= $2",
                  {term_.world, number - kept_checkpoints});
    if (number == 1) database_.run("SELECT pg_notify($1, '')", {std::string{new_worlds_channel}});
    mark_gone(database_, term_, checkpoint.despawned);
    for (const Traveller& player : checkpoint.imported) add_imported_player(database_, term_, player);
}

// Once the world's lock has been held, no older upload can still be published. A later owner's have a higher epoch.
void DatabaseCheckpoints::sweep_chunks() {
    database_.run(
        "DELETE FROM tickwell_chunks AS chunk WHERE world = $1 AND (epoch, upload) < ($2, $3) AND NOT EXISTS "
        "(SELECT FROM tickwell_checkpoints WHERE world = $1 AND epoch = chunk.epoch AND upload = chunk.upload)",
        {term_.world, term_.epoch, uploads_});
}

void DatabaseCheckpoints::write(const NewCheckpoint& checkpoint) {
    ++uploads_;
    // If the disk is full, these may be what fills it.
    if (std::exchange(may_have_leftovers_, true)) {
        write_as_owner(database_, term_, [] {});
        sweep_chunks();
    }
    upload(*checkpoint.snapshot);
    write_as_owner(database_, term_, [&] { publish(checkpoint); });
    sweep_chunks();
    may_have_leftovers_ = false;
}

}  // namespace tickwell::app
