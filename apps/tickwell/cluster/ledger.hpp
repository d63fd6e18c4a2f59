#pragma once

#include <map>
#include <tickwell/world.hpp>

namespace tickwell::app {

/// What a world knows of its travellers' rows. It is a resource of the world, so a checkpoint has it too.
struct Ledger {
    struct Entry {
        /// The move that brought it here. 0 for one that was born here, and is leaving for the first time.
        std::int64_t move = 0;
        /// As in its row, and as it is called here. They differ if that name was taken.
        std::string name{}, local_name{};
        bool is_player = false;
        /// The world had no name for it until it arrived.
        bool is_visitor = false;
        /// It is frozen until its next move has been committed.
        bool is_leaving = false;
    };

    static void install(World& world);
    [[nodiscard]] Bytes encode() const;
    static std::optional<Ledger> decode(std::string_view bytes);

    /// An entry stays after its entity was despawned, until a checkpoint has marked the row gone.
    std::map<Uuid, Entry> entries;
};

}  // namespace tickwell::app
