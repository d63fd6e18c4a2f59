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

}  // namespace tickwell::workbench
