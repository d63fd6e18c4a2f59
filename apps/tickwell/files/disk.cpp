#include "files/disk.hpp"

#include <fmt/format.h>

#include <fstream>

namespace tickwell::app {

std::optional<Pack> Disk::find_pack(const std::filesystem::path& path) {
    std::error_code counts_as_absent;
    return exists(path, counts_as_absent) ? std::optional<Pack>{path} : std::nullopt;
}

std::string read_input(const std::filesystem::path& path, std::string_view what, std::uintmax_t most_mebibytes) {
    std::error_code error;
    const std::uintmax_t size = std::filesystem::file_size(path, error);
    if (error)
        throw Refusal{"unreadable", fmt::format("cannot read this {}: {}", what, error.message()), {path.string()}};
    if (size > most_mebibytes << 20U)
        throw Refusal{"limit", fmt::format("a {} may have at most {} MiB", what, most_mebibytes), {path.string()}};
    std::string text(size, '\0');
    if (!std::ifstream{path, std::ios::binary}.read(text.data(), static_cast<std::streamsize>(size)))
        throw Refusal{"unreadable", fmt::format("cannot read this {}", what), {path.string()}};
    return text;
}

Script read_script(const std::filesystem::path& path) {
    return split_script(path.string(), read_input(path, "scenario", 16));
}

}  // namespace tickwell::app
