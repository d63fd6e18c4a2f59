#pragma once

#include <filesystem>

#include "storage/checkpoint_store.hpp"

namespace tickwell::app {

/// A world's checkpoints in SQLite. It never touches a file that is not a Tickwell save, and has the file open only
/// during a call.
class SaveFile final : public CheckpointStore {
public:
    explicit SaveFile(std::filesystem::path path) : path_(std::move(path)) {}

    [[nodiscard]] std::string name() const override { return path_.string(); }
    std::vector<std::int64_t> numbers() override;
    Result<Checkpoint> fetch(std::int64_t number) override;
    void write(const NewCheckpoint& checkpoint) override { write(*checkpoint.snapshot); }
    void write(std::string_view snapshot);

private:
    std::filesystem::path path_;
};

}  // namespace tickwell::app
