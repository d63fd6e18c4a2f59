#include "cli/watch.hpp"

#include "system/platform.hpp"

namespace tickwell::app {

Watcher::Listing Watcher::list(const std::filesystem::path& path) {
    Listing files;
    // Files come and go while an editor saves, and an error is then just another state.
    std::error_code vanished;
    const auto note = [&](const std::filesystem::path& file) {
        files[file] = {last_write_time(file, vanished), file_size(file, vanished)};
    };
    if (!is_directory(path, vanished)) note(path);
    for (std::filesystem::recursive_directory_iterator entry{
             path, std::filesystem::directory_options::skip_permission_denied, vanished};
         entry != end(entry); entry.increment(vanished)) {
        if (entry->path().filename().string().starts_with('.'))
            entry.disable_recursion_pending();
        else if (same_id(entry->path().extension().string(), ".json") && entry.depth() > 0)
            note(entry->path());
    }
    return files;
}

void Watcher::add(const std::filesystem::path& path) {
    if (!known_.contains(path)) known_[path] = list(path);
}

void Watcher::add(const std::vector<Pack>& packs) {
    for (const Pack& pack : packs) add(pack.path);
}

bool Watcher::changed() {
    bool any = false;
    for (auto& [path, files] : known_) {
        Listing latest = list(path);
        any = any || latest != files;
        files = std::move(latest);
    }
    return any;
}

void watch_forever(Streams& streams, const std::function<void(Watcher&)>& work) {
    while (true) {
        Watcher watcher;
        if (streams.out.interactive()) streams.out.write("\x1b[H\x1b[2J");
        try {
            work(watcher);
        } catch (const Refusal& refusal) {
            streams.err.write(refusal.diagnostic);
        }
        std::fflush(nullptr);
        streams.err.write("\nWatching for changes. Ctrl-C stops.\n");
        while (!watcher.changed()) pause_for(std::chrono::milliseconds{200});
        // A save may be several writes.
        pause_for(std::chrono::milliseconds{50});
    }
}

}  // namespace tickwell::app
