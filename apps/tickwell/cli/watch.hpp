#pragma once

#include <map>

#include "cli/options.hpp"

namespace tickwell::app {

/// Notices when files are saved, by polling, which works the same for every editor and file system.
class Watcher {
public:
    /// A file, or a folder's JSON files. Add it before reading it, so that no save is missed.
    void add(const std::filesystem::path& path);
    void add(const std::vector<Pack>& packs);

    /// Whether anything differs from when it was added or last found changed.
    bool changed();

private:
    using Listing = std::map<std::filesystem::path, std::pair<std::filesystem::file_time_type, std::uintmax_t>>;

    static Listing list(const std::filesystem::path& path);

    std::map<std::filesystem::path, Listing> known_;
};

/// Runs `work`, and again whenever something changes that it has added to its Watcher.
[[noreturn]] void watch_forever(Streams& streams, const std::function<void(Watcher&)>& work);

}  // namespace tickwell::app
