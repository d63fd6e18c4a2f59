// Every file that the program writes goes through here, so that the old one stays until the new one is whole.
#pragma once

#include <filesystem>
#include <string_view>

#include "system/descriptor.hpp"

namespace tickwell::app {

/// A new file beside the one that it is to replace. It is removed unless it is published. Its calls throw Refusal.
class Draft {
public:
    /// `permissions` are for a target that does not exist yet, before the umask. A link is followed, and stays.
    Draft(const std::filesystem::path& target, std::filesystem::perms permissions);
    Draft(const Draft&) = delete;
    Draft& operator=(const Draft&) = delete;
    ~Draft();

    [[nodiscard]] const std::filesystem::path& path() const { return path_; }
    /// Gives it the target's name. Its bytes and that name are on the disk when this returns.
    void publish();

private:
    std::filesystem::path name_, target_, path_;
    Descriptor file_;
};

inline constexpr auto owner_only = std::filesystem::perms::owner_read | std::filesystem::perms::owner_write;

/// A device or a pipe, such as /dev/stdout, is written as it is. Throws Refusal.
void replace_file(const std::filesystem::path& path, std::string_view contents);

/// The file that a write to `path` would reach, whether or not it exists.
std::filesystem::path real_path(const std::filesystem::path& path);

}  // namespace tickwell::app
