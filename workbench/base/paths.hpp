// Text is UTF-8 everywhere. On Windows a path would take a plain string to be in some code page.
// The library has the same two conversions, but not in the public headers that the workbench keeps to.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace tickwell::workbench {

inline std::filesystem::path path_of(std::string_view text) { return std::u8string{text.begin(), text.end()}; }

inline std::string path_text(const std::filesystem::path& path) {
    const std::u8string text = path.generic_u8string();
    return {text.begin(), text.end()};
}

/// Under Node on Windows, the C++ library takes `C:/mods` for a relative path, and so puts a folder before it.
inline std::string from_last_drive(const std::string& path) {
    const std::size_t colon = path.rfind(":/");
    const bool is_drive = colon != std::string::npos && colon >= 2 && path[colon - 2] == '/';
    return is_drive ? path.substr(colon - 1) : path;
}

}  // namespace tickwell::workbench
