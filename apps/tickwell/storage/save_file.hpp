// A file of a world's last few snapshots, in SQLite. Every call throws Refusal with the cause if it cannot be done.
#pragma once

#include <filesystem>
#include <optional>
#include <tickwell/save.hpp>

namespace tickwell::app {

inline constexpr int kept_checkpoints = 3;

struct Checkpoint {
    std::int64_t number;
    /// In UTC.
    std::string saved_at;
    Bytes snapshot;
};

/// One transaction, which is on the disk when this returns. It never touches a file that is not a Tickwell save.
/// Returns the checkpoint's number.
std::int64_t write_checkpoint(const std::filesystem::path& path, std::string_view snapshot);

/// Gives `use` the newest checkpoint, or the one with this number. If `use` fails, the refusal names an older one
/// that is whole.
void read_checkpoint(const std::filesystem::path& path, std::optional<std::int64_t> number,
                     const std::function<Result<>(const Checkpoint&)>& use);

/// Newest first.
std::vector<std::int64_t> checkpoint_numbers(const std::filesystem::path& path);

}  // namespace tickwell::app
