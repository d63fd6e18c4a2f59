// The library's own kinds of PackSource.
#pragma once

#include <algorithm>
#include <tickwell/pack.hpp>

namespace tickwell::detail {

std::shared_ptr<PackSource> open_folder(const std::filesystem::path& path);
Result<std::shared_ptr<PackSource>> open_archive(const std::filesystem::path& path);

inline std::string to_utf8(const std::filesystem::path& path) {
    const std::u8string text = path.generic_u8string();
    return {text.begin(), text.end()};
}

inline std::filesystem::path from_utf8(std::string_view text) { return std::u8string{text.begin(), text.end()}; }

/// A path as any system or archiver writes it, in the form that a PackSource lists.
inline std::string tidy_path(std::string path) {
    std::ranges::replace(path, '\\', '/');
    while (path.starts_with("./") || path.starts_with('/')) path.erase(0, path.find('/') + 1);
    return path;
}

}  // namespace tickwell::detail
