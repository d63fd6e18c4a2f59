#pragma once

#include <algorithm>
#include <string_view>
#include <vector>

namespace tickwell::app {

/// The parts between separators. Nothing follows a last separator.
inline std::vector<std::string_view> split(std::string_view text, char separator) {
    std::vector<std::string_view> parts;
    for (; !text.empty(); text.remove_prefix(std::min(text.size(), parts.back().size() + 1)))
        parts.push_back(text.substr(0, text.find(separator)));
    return parts;
}

}  // namespace tickwell::app
