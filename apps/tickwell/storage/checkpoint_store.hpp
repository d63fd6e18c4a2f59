// Where a world's last few snapshots are kept: in a file, or in PostgreSQL.
#pragma once

#include <functional>
#include <optional>

#include "storage/traveller.hpp"

namespace tickwell::app {

inline constexpr int kept_checkpoints = 3;

struct Checkpoint {
    std::int64_t number;
    /// In UTC.
    std::string saved_at;
    Bytes snapshot;
};

struct NewCheckpoint {
    std::shared_ptr<const Bytes> snapshot;
    std::size_t entities = 0;
    /// In a network of worlds, what must change along with it: the travellers that it no longer has, and the players
    /// that it has brought from a file.
    std::vector<Traveller> despawned{}, imported{};
};

/// Every call throws Refusal with the cause if it cannot be done.
class CheckpointStore {
public:
    virtual ~CheckpointStore() = default;

    /// For messages.
    [[nodiscard]] virtual std::string name() const = 0;
    /// Newest first.
    virtual std::vector<std::int64_t> numbers() = 0;
    /// Fails if that one is damaged.
    virtual Result<Checkpoint> fetch(std::int64_t number) = 0;
    /// All or nothing. It is on the disk when this returns.
    virtual void write(const NewCheckpoint& checkpoint) = 0;

    /// Gives `use` the newest checkpoint, or the one with this number. If `use` fails, the refusal names an older one
    /// that is whole.
    void read(std::optional<std::int64_t> number, const std::function<Result<>(const Checkpoint&)>& use);
};

}  // namespace tickwell::app
