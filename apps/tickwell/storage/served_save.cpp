#include "storage/served_save.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/file.h>
#include <sys/stat.h>

#include <cstring>

#include "files/replace_file.hpp"
#include "storage/save_file.hpp"
#include "system/workbench.hpp"

namespace tickwell::app {
namespace {

std::filesystem::path lock_path_of(const std::string& save) { return real_path(save) += ".lock"; }

std::string rescue_path_of(const std::string& save) { return real_path(save) += ".rescue"; }

bool is_held(const Descriptor& lock, int way) {
    return flock(lock.number(), way | LOCK_NB) != 0 && errno == EWOULDBLOCK;
}

bool was_removed(const Descriptor& file) {
    struct stat status{};
    return fstat(file.number(), &status) == 0 && status.st_nlink == 0;
}

[[noreturn]] void refuse_claimed(const std::string& save) {
    throw Refusal{"unwritable", "a running server keeps its world in this file; stop it, or name another", {save}};
}

}  // namespace

ServedSave::ServedSave(std::string path)
    : path_(std::move(path)), rescue_path_(rescue_path_of(path_)), lock_path_(lock_path_of(path_)) {
    // A server that is just ending removes the file that this has opened.
    while (!lock_ || was_removed(lock_)) {
        lock_ = Descriptor{open(lock_path_.c_str(), O_RDWR | O_CREAT | O_CLOEXEC, DEFFILEMODE)};
        if (!lock_)
            throw Refusal{"unwritable", fmt::format("cannot write this save file: {}", std::strerror(errno)), {path_}};
        if (is_held(lock_, LOCK_EX)) refuse_claimed(path_);
    }
}

ServedSave::~ServedSave() { unlink(lock_path_.c_str()); }

void ServedSave::require_unclaimed(const std::string& path) {
    const Descriptor lock{open(lock_path_of(path).c_str(), O_RDONLY | O_CLOEXEC)};
    if (lock && is_held(lock, LOCK_SH)) refuse_claimed(path);
}

std::string ServedSave::newest_of(const std::string& path) {
    std::error_code counts_as_absent;
    return std::filesystem::exists(rescue_path_of(path), counts_as_absent) ? rescue_path_of(path) : path;
}

void ServedSave::take_up_rescue() const {
    if (!std::filesystem::exists(rescue_path_)) return;
    SaveFile{rescue_path_}.read(std::nullopt, [this](const Checkpoint& rescued) -> Result<> {
        SaveFile{path_}.write(rescued.snapshot);
        return {};
    });
    std::filesystem::remove(rescue_path_);
}

void ServedSave::make_private() const {
    std::error_code belongs_to_another;
    std::filesystem::permissions(path_, owner_only, belongs_to_another);
}

}  // namespace tickwell::app
