#include "storage/disk.hpp"

#include <fstream>

#include "storage/replace_file.hpp"
#include "storage/save_file.hpp"
#include "storage/served_save.hpp"

namespace tickwell::app {

std::optional<Pack> Disk::find_pack(const std::filesystem::path& path) {
    std::error_code counts_as_absent;
    return exists(path, counts_as_absent) ? std::optional<Pack>{path} : std::nullopt;
}

bool Disk::save(const std::string& file, std::string_view snapshot) {
    if (!own_save_.empty() && real_path(file) == real_path(own_save_)) return false;
    ServedSave::require_unclaimed(file);
    write_checkpoint(file, snapshot);
    return true;
}

void Disk::load(const std::string& file, std::optional<std::int64_t> checkpoint,
                const std::function<Result<>(std::string_view)>& restore) {
    read_checkpoint(file, checkpoint, [&](const Checkpoint& found) { return restore(found.snapshot); });
}

Script read_script(const std::filesystem::path& path) {
    constexpr std::uintmax_t longest_script = 16U << 20U;
    std::error_code error;
    const std::uintmax_t size = std::filesystem::file_size(path, error);
    if (error) throw Refusal{"unreadable", "cannot read this scenario: " + error.message(), {path.string()}};
    if (size > longest_script) throw Refusal{"limit", "a scenario may have at most 16 MiB", {path.string()}};
    std::string text(size, '\0');
    if (!std::ifstream{path, std::ios::binary}.read(text.data(), static_cast<std::streamsize>(size)))
        throw Refusal{"unreadable", "cannot read this scenario", {path.string()}};
    return split_script(path.string(), text);
}

}  // namespace tickwell::app
