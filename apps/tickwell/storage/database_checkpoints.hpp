#pragma once

#include "storage/checkpoint_store.hpp"
#include "storage/lease.hpp"

namespace tickwell::app {

/// One world's checkpoints in PostgreSQL, on a connection of their own.
///
/// A snapshot may have hundreds of megabytes, and the lock on its world's row must be held only briefly. So it is first
/// uploaded in chunks that nobody reads yet. One short transaction then publishes it, and removes what it replaces.
class DatabaseCheckpoints final : public CheckpointStore {
public:
    /// To only read, the term needs only its world.
    DatabaseCheckpoints(const std::string& database, Term term) : database_(database), term_(std::move(term)) {}

    [[nodiscard]] std::string name() const override { return "the world " + term_.world; }
    std::vector<std::int64_t> numbers() override;
    Result<Checkpoint> fetch(std::int64_t number) override;
    void write(const NewCheckpoint& checkpoint) override;

    /// The node that wrote the newest. Empty if there is none.
    std::optional<std::string> last_writer();

private:
    void upload(std::string_view snapshot);
    void publish(const NewCheckpoint& checkpoint);
    void sweep_chunks();

    Postgres database_;
    Term term_;
    std::int64_t uploads_ = 0;
    /// An upload that was never published, of this term or an earlier one.
    bool may_have_leftovers_ = true;
};

}  // namespace tickwell::app
