#include "core/text.hpp"

#include <fmt/format.h>
#include <utf8proc.h>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <memory>
#include <numeric>
#include <vector>

namespace tickwell {
namespace detail {
namespace {

const utf8proc_uint8_t* bytes_of(std::string_view text) {
    return reinterpret_cast<const utf8proc_uint8_t*>(text.data());
}

/// The length of the character that `text` starts with; below 0 if it is not UTF-8.
utf8proc_ssize_t decode(std::string_view text, utf8proc_int32_t& character) {
    return utf8proc_iterate(bytes_of(text), static_cast<utf8proc_ssize_t>(text.size()), &character);
}

bool is_ascii(char byte) { return static_cast<unsigned char>(byte) < 0x80; }

/// C0 and C1 controls drive terminals; the others reorder the text around them.
bool is_control(utf8proc_int32_t character) {
    return utf8proc_category(character) == UTF8PROC_CATEGORY_CC || (character >= 0x202A && character <= 0x202E) ||
           (character >= 0x2066 && character <= 0x2069);
}

}  // namespace

std::string fold(std::string_view id) {
    std::string folded{id};
    // With no branch for a letter, since ids are looked up while the world runs.
    bool is_all_ascii = true;
    for (char& letter : folded) {
        is_all_ascii &= is_ascii(letter);
        letter = static_cast<char>(letter + (letter >= 'A' && letter <= 'Z' ? 'a' - 'A' : 0));
    }
    if (is_all_ascii) return folded;
    utf8proc_uint8_t* mapped = nullptr;
    const auto length = utf8proc_map(bytes_of(id), static_cast<utf8proc_ssize_t>(id.size()), &mapped,
                                     static_cast<utf8proc_option_t>(UTF8PROC_COMPOSE | UTF8PROC_CASEFOLD));
    const std::unique_ptr<utf8proc_uint8_t, decltype(&std::free)> owner{mapped, &std::free};
    return length >= 0 ? std::string{mapped, mapped + length} : std::string{id};
}

std::string quote(std::string_view text) {
    std::size_t shown = 100;
    if (text.size() <= shown) return fmt::format("`{}`", text);
    while (shown > 0 && is_continuation_byte(text[shown])) --shown;
    return fmt::format("`{}...`", text.substr(0, shown));
}

std::size_t edit_distance(std::string_view a, std::string_view b, std::size_t limit) {
    constexpr std::size_t longest = 255;
    if (a.size() > b.size()) std::swap(a, b);
    if (b.size() - a.size() > limit || b.size() > longest) return limit + 1;
    std::array<std::array<std::uint8_t, longest + 1>, 3> rows;
    std::iota(rows[0].begin(), rows[0].begin() + static_cast<std::ptrdiff_t>(b.size() + 1), std::uint8_t{0});
    for (std::size_t i = 1; i <= a.size(); ++i) {
        auto &row = rows[i % 3], &above = rows[(i + 2) % 3], &two_above = rows[(i + 1) % 3];
        std::size_t lowest = row[0] = static_cast<std::uint8_t>(i);
        for (std::size_t j = 1; j <= b.size(); ++j) {
            int best = std::min({above[j] + 1, row[j - 1] + 1, above[j - 1] + (a[i - 1] == b[j - 1] ? 0 : 1)});
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1])
                best = std::min(best, two_above[j - 2] + 1);
            row[j] = static_cast<std::uint8_t>(best);
            lowest = std::min<std::size_t>(lowest, row[j]);
        }
        if (lowest > limit) return limit + 1;
    }
    return rows[a.size() % 3][b.size()];
}

std::string did_you_mean(std::string_view name) {
    return name.empty() ? "" : fmt::format(": did you mean {}?", quote(name));
}

std::optional<std::size_t> find_invalid_utf8(std::string_view text) {
    for (std::size_t at = 0; at < text.size();) {
        utf8proc_int32_t character = static_cast<unsigned char>(text[at]);
        const auto length = is_ascii(text[at]) ? 1 : decode(text.substr(at), character);
        if (length < 0 || character == 0) return at;
        at += static_cast<std::size_t>(length);
    }
    return std::nullopt;
}

}  // namespace detail

bool same_id(std::string_view a, std::string_view b) { return a == b || detail::fold(a) == detail::fold(b); }

std::string nearest_name(std::string_view typed, std::span<const std::string> names) {
    const std::string folded = detail::fold(typed);
    std::size_t limit = std::clamp<std::size_t>(folded.size() / 3, 1, 4);
    std::string nearest;
    for (const std::string& name : names) {
        const std::size_t distance = detail::edit_distance(folded, detail::fold(name), limit);
        if (distance > limit) continue;
        nearest = name;
        if (distance == 0) break;
        limit = distance - 1;
    }
    return nearest;
}

std::string printable(std::string_view text) {
    std::string safe;
    while (!text.empty()) {
        utf8proc_int32_t character = 0;
        const auto length = detail::decode(text, character);
        const std::string_view bytes = text.substr(0, length < 0 ? 1 : static_cast<std::size_t>(length));
        if (length < 0)
            safe += fmt::format("\\x{:02x}", static_cast<unsigned char>(text[0]));
        else if (detail::is_control(character))
            safe += fmt::format("\\u{:04x}", character);
        else
            safe += bytes;
        text.remove_prefix(bytes.size());
    }
    return safe;
}

std::string to_string(const Diagnostic& diagnostic) {
    constexpr std::array severities{"note", "warning", "error"};
    const Location& where = diagnostic.where;
    std::string place = where.file;
    if (where.line > 0) place += fmt::format(":{}:{}", where.line, where.column);
    if (!place.empty()) place += ": ";
    return printable(fmt::format("{}{}: {} [{}]", place, severities.at(static_cast<std::size_t>(diagnostic.severity)),
                                 diagnostic.message, diagnostic.code));
}

}  // namespace tickwell
