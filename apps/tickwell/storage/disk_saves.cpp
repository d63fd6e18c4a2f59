#include "files/disk.hpp"
#include "files/replace_file.hpp"
#include "storage/save_file.hpp"
#include "storage/served_save.hpp"

namespace tickwell::app {

bool Disk::save(const std::string& file, std::string_view snapshot) {
    if (!own_save_.empty() && real_path(file) == real_path(own_save_)) return false;
    ServedSave::require_unclaimed(file);
    SaveFile{file}.write(snapshot);
    return true;
}

void Disk::load(const std::string& file, std::optional<std::int64_t> checkpoint,
                const std::function<Result<>(std::string_view)>& restore) {
    SaveFile{file}.read(checkpoint, [&](const Checkpoint& found) { return restore(found.snapshot); });
}

}  // namespace tickwell::app
