#include "files/replace_file.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/stat.h>

#include <cstring>
#include <fstream>
#include <random>

#include "system/workbench.hpp"

namespace tickwell::app {
namespace {

[[noreturn]] void refuse_write(const std::filesystem::path& name) {
    throw Refusal{"unwritable", fmt::format("cannot write this file: {}", std::strerror(errno)), {name.string()}};
}

bool write_all(const std::filesystem::path& path, std::string_view contents, std::ios::openmode mode) {
    std::ofstream file{path, std::ios::binary | mode};
    file << contents;
    file.close();
    return static_cast<bool>(file);
}

/// /dev/stdout leads to a regular file when a shell has redirected it, and that one is the shell's to replace.
bool is_stream(const std::filesystem::path& path) {
    std::error_code counts_as_absent;
    const bool special = exists(path, counts_as_absent) && !is_regular_file(path, counts_as_absent);
    return special || path == "/dev/stdout" || path == "/dev/stderr" || path.parent_path() == "/dev/fd";
}

}  // namespace

std::filesystem::path real_path(const std::filesystem::path& path) {
    constexpr int most_links = 40;
    std::error_code error;
    std::filesystem::path real = absolute(path, error);
    // weakly_canonical stops at a link to a file that is not there yet.
    for (int links = 0; links < most_links && is_symlink(real, error); ++links)
        real = real.parent_path() / read_symlink(real, error);
    const std::filesystem::path canonical = weakly_canonical(real, error);
    return error ? real : canonical;
}

Draft::Draft(const std::filesystem::path& target, std::filesystem::perms permissions)
    : name_(target),
      target_(real_path(target)),
      path_(target_.parent_path() / fmt::format(".tickwell-{:08x}.new", std::random_device{}())) {
    std::error_code counts_as_absent;
    const std::filesystem::file_status old = status(target_, counts_as_absent);
    const bool replaces = exists(old);
    if (replaces && access(target_.c_str(), W_OK) != 0) refuse_write(name_);
    file_ = Descriptor{open(path_.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, static_cast<mode_t>(permissions))};
    if (!file_) refuse_write(name_);
    if (replaces) fchmod(file_.number(), static_cast<mode_t>(old.permissions()));
}

Draft::~Draft() {
    if (file_) unlink(path_.c_str());
}

void Draft::publish() {
    if (fsync(file_.number()) != 0 || std::rename(path_.c_str(), target_.c_str()) != 0) refuse_write(name_);
    file_ = Descriptor{};

    // Some file systems cannot sync a folder, and say so with EINVAL.
    const Descriptor folder{open(target_.parent_path().c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC)};
    if (folder && fsync(folder.number()) != 0 && errno != EINVAL) refuse_write(name_);
}

void replace_file(const std::filesystem::path& path, std::string_view contents) {
    if (is_stream(path)) {
        std::fflush(nullptr);
        if (!write_all(path, contents, std::ios::app)) refuse_write(path);
        return;
    }
    Draft draft{path, std::filesystem::perms{0666}};
    if (!write_all(draft.path(), contents, std::ios::trunc)) refuse_write(path);
    draft.publish();
}

}  // namespace tickwell::app
