#pragma once

#include <algorithm>
#include <cstdint>
#include <string_view>

namespace tickwell::detail {

/// `*` stands for any run of characters, and `?` for any one byte.
enum class Wildcards : std::uint8_t { Star, StarAndMark };

inline bool matches_pattern(std::string_view pattern, std::string_view text, Wildcards wildcards) {
    const auto fits = [&](char letter, char wanted) {
        return letter == wanted || (wanted == '?' && wildcards == Wildcards::StarAndMark);
    };
    const auto is_all_of = [&](std::string_view part, std::string_view piece) {
        return std::ranges::equal(part, piece, fits);
    };

    std::size_t star = pattern.find('*');
    if (star == std::string_view::npos) return is_all_of(text, pattern);
    if (!is_all_of(text.substr(0, star), pattern.substr(0, star))) return false;
    text.remove_prefix(star);
    while (true) {
        pattern.remove_prefix(star + 1);
        star = pattern.find('*');
        const std::string_view piece = pattern.substr(0, star);
        if (piece.size() > text.size()) return false;
        if (star == std::string_view::npos) return is_all_of(text.substr(text.size() - piece.size()), piece);

        // The earliest place leaves the most for the pieces after it.
        const auto found = std::ranges::search(text, piece, fits);
        if (found.size() != piece.size()) return false;
        text.remove_prefix(static_cast<std::size_t>(found.end() - text.begin()));
    }
}

}  // namespace tickwell::detail
