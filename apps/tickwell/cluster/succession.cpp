#include "cluster/succession.hpp"

#include <fmt/format.h>

#include <array>
#include <random>

#include "cluster/founding.hpp"
#include "storage/save_file.hpp"
#include "storage/served_save.hpp"
#include "storage/world_list.hpp"

namespace tickwell::app {
namespace {

/// Neither two worlds nor two owners of one world then mint the same UUID.
std::uint64_t seed_of_term(std::uint64_t seed, const Term& term) {
    const std::string ingredients = fmt::format("{} {} {}", seed, term.world, term.epoch);
    std::array<std::uint32_t, 2> halves{};
    std::seed_seq(ingredients.begin(), ingredients.end()).generate(halves.begin(), halves.end());
    return std::uint64_t{halves[0]} << 32U | halves[1];
}

}  // namespace

std::string Succession::rescue_path(const std::string& node) const {
    return fmt::format("{}.{}.rescue", settings_.world, node);
}

std::string Succession::restore_from(CheckpointStore& store) {
    std::int64_t number = 0;
    store.read(settings_.checkpoint, [&](const Checkpoint& checkpoint) {
        number = checkpoint.number;
        return residents_.restore(checkpoint.snapshot);
    });
    return fmt::format("checkpoint {} of {}", number, store.name());
}

std::string Succession::restore_checkpoint(DatabaseCheckpoints& store, const std::string& writer) {
    if (!settings_.import.empty() && !has_served_)
        settings_.log.write_lines(
            fmt::format("the database has {} already, so {} is not imported", settings_.world, settings_.import));
    if (std::exchange(has_the_newest_world_, false))
        settings_.log.write_lines(
            "another node has served this world meanwhile, so its checkpoint replaces the one in memory");

    std::error_code counts_as_absent;
    if (!std::filesystem::exists(rescue_path(writer), counts_as_absent)) return restore_from(store);
    if (settings_.checkpoint) {
        settings_.log.write_lines(
            fmt::format("{} has a newer world, and is left unused because of --checkpoint", rescue_path(writer)));
        return restore_from(store);
    }
    rescued_from_ = rescue_path(writer);
    SaveFile rescued{rescued_from_};
    return restore_from(rescued);
}

std::string Succession::go_back_to_the_start() {
    if (!settings_.import.empty()) {
        ServedSave::require_unclaimed(settings_.import);
        SaveFile file{settings_.checkpoint ? settings_.import : ServedSave::newest_of(settings_.import)};
        return restore_from(file);
    }
    if (settings_.checkpoint)
        throw Refusal{"usage", fmt::format("the world {} has no checkpoint yet", settings_.world)};
    if (unfounded_)
        residents_.restore(*unfounded_).value();
    else
        unfounded_ = session_.world().snapshot();
    return {};
}

Succession::Inheritance Succession::prepare(const Term& term, DatabaseCheckpoints& store) {
    Postgres database{settings_.database};
    const std::uint64_t seed = seed_of_term(scenario_seed_, term);
    const std::optional<std::string> writer = store.last_writer();
    std::string source;
    std::vector<Traveller> players;
    if (!writer && !has_served_) {
        source = go_back_to_the_start();
        renew_uuids(session_, residents_, seed);
        players = enrol_players(session_, residents_, database, seed);
    } else {
        // If the newest checkpoint is this node's own, then the world in its memory is newer still.
        if (writer && writer != settings_.node) source = restore_checkpoint(store, *writer);
        if (!writer)
            settings_.log.write_lines(
                "the database has lost this world and its players' secrets, and gets the world from this node");
        session_.world().reseed(seed);
    }

    std::vector<Traveller> rows = find_travellers(database, residents_.uuids());
    // The imported players get their rows only with the checkpoint. Nobody can have travelled to such a world yet.
    for (const Traveller& player : players) rows.push_back({player.uuid, player.move, player.name, term.world});
    ArrivalFeed arrivals{term.world, residents_.test_against(rows)};
    if (players.empty())
        for (Traveller& arrival : arrivals.look(database)) residents_.receive(std::move(arrival));

    NewCheckpoint first = residents_.checkpoint();
    first.imported = std::move(players);
    store.write(first);
    residents_.forget_despawned(first);

    has_served_ = has_the_newest_world_ = true;
    unfounded_.reset();
    settings_.checkpoint.reset();
    std::error_code is_stale_anyway;
    if (!rescued_from_.empty()) std::filesystem::remove(std::exchange(rescued_from_, ""), is_stale_anyway);
    return {std::move(arrivals), served_worlds(database), seed, source};
}

void Succession::rescue() {
    if (!has_the_newest_world_) return;
    try {
        const auto writer = DatabaseCheckpoints{settings_.database, {settings_.world}}.last_writer();
        if (writer && writer != settings_.node) return;
    } catch (const Refusal&) {  // NOLINT(bugprone-empty-catch): that is the usual reason to be here
    }
    const std::string path = rescue_path(settings_.node);
    SaveFile{path}.write(session_.world().snapshot());
    settings_.log.write_lines(
        fmt::format("saved {} at tick {} instead. A node that starts in this folder carries on from it, unless another "
                    "has served {} meanwhile",
                    path, session_.world().clock().ticks(), settings_.world));
}

}  // namespace tickwell::app
