#pragma once

#include "cluster/residents.hpp"
#include "storage/database_checkpoints.hpp"
#include "storage/travellers.hpp"

namespace tickwell::app {

struct NodeSettings {
    std::string database, world;
    /// Random, and new with each process.
    std::string node;
    /// The file that a world comes from if the database does not have it. It may be empty.
    std::string import;
    /// To restore in place of the newest, when this node first takes over.
    std::optional<std::int64_t> checkpoint;
    double save_seconds;
    const Terminal& log;
};

/// Makes a node's world ready for a term: it finds the newest state that there is, brings that up to date with the
/// travellers' rows, and writes it as the term's first checkpoint. That may take long, so it is done off the tick's
/// thread, while the world is not being served.
class Succession {
public:
    struct Inheritance {
        ArrivalFeed arrivals;
        std::vector<std::string> served_worlds;
        /// For what the term mints besides the world's own UUIDs.
        std::uint64_t seed;
        /// The checkpoint or file that has replaced the world. Empty if none has.
        std::string source;
    };

    Succession(NodeSettings settings, Session& session, Residents& residents)
        : settings_(std::move(settings)),
          session_(session),
          residents_(residents),
          scenario_seed_(session.setup.options.seed) {}

    /// Throws Refusal. After one with the code `database` or `deposed` it can be tried again.
    Inheritance prepare(const Term& term, DatabaseCheckpoints& store);
    /// For a node that must end without a last checkpoint. It writes the world to a file, unless another node has
    /// carried it on. The next node that starts in this folder takes that file up, on the same condition.
    void rescue();
    /// Whether, for all that this node knows, the world in its memory is newer than any checkpoint.
    [[nodiscard]] bool has_the_newest_world() const { return has_the_newest_world_; }
    [[nodiscard]] bool wants_an_older_checkpoint() const { return settings_.checkpoint.has_value(); }

private:
    [[nodiscard]] std::string rescue_path(const std::string& node) const;
    std::string restore_checkpoint(DatabaseCheckpoints& store, const std::string& writer);
    std::string restore_from(CheckpointStore& store);
    std::string go_back_to_the_start();

    NodeSettings settings_;
    Session& session_;
    Residents& residents_;
    std::uint64_t scenario_seed_;
    /// The world before its founding, which may have to be tried again.
    std::optional<Bytes> unfounded_;
    bool has_served_ = false, has_the_newest_world_ = false;
    /// The rescue file that the world has come from. It goes once the database has that world.
    std::string rescued_from_;
};

}  // namespace tickwell::app
