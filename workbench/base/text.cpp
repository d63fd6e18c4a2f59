#include "base/text.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <utf8proc.h>

#include <algorithm>
#include <cmath>
#include <tickwell/result.hpp>

namespace tickwell::workbench {

std::vector<std::string_view> split(std::string_view text, char separator) {
    std::vector<std::string_view> parts;
    for (; !text.empty(); text.remove_prefix(std::min(text.size(), parts.back().size() + 1)))
        parts.push_back(text.substr(0, text.find(separator)));
    return parts;
}

std::string lower_case(std::string_view word) {
    std::string lower{word};
    for (char& letter : lower)
        if (letter >= 'A' && letter <= 'Z') letter += 'a' - 'A';
    return lower;
}

std::string Palette::styled(Style style, std::string_view text) const {
    return coloured ? fmt::format("\x1b[{}m{}\x1b[0m", static_cast<int>(style), printable(text)) : printable(text);
}

std::string printable_lines(std::string_view text) {
    std::string lines;
    for (const std::string_view line : split(text, '\n')) lines += printable(line) + '\n';
    return lines;
}

std::size_t display_width(std::string_view text) {
    std::size_t width = 0;
    while (!text.empty()) {
        utf8proc_int32_t character = 0;
        const auto size = utf8proc_iterate(reinterpret_cast<const utf8proc_uint8_t*>(text.data()),
                                           static_cast<utf8proc_ssize_t>(text.size()), &character);
        width += static_cast<std::size_t>(utf8proc_charwidth(character));
        text.remove_prefix(static_cast<std::size_t>(std::max<utf8proc_ssize_t>(size, 1)));
    }
    return width;
}

std::string rounded(double value) {
    if (const double size = std::abs(value); size >= 1e5 && size < 1e15) return fmt::format("{:.0f}", value);
    return fmt::format("{:.6g}", std::round(value * 1000) / 1000 + 0.0);
}

std::string counted(std::uint64_t count, std::string_view noun) {
    return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

std::string some_of(const std::vector<std::string>& names, std::size_t most) {
    const std::size_t shown = std::min(most, names.size());
    const std::string rest = shown < names.size() ? fmt::format(" and {} more", names.size() - shown) : "";
    return fmt::format("{}{}", fmt::join(std::span{names}.first(shown), ", "), rest);
}

std::string duration_text(double seconds) {
    if (seconds < 120) return fmt::format("{} s", std::round(seconds * 100) / 100);
    const auto whole = std::llround(seconds);
    if (whole < 3600)
        return fmt::format("{} min", whole / 60) + (whole % 60 == 0 ? "" : fmt::format(" {} s", whole % 60));
    return fmt::format("{} h", whole / 3600) + (whole / 60 % 60 == 0 ? "" : fmt::format(" {} min", whole / 60 % 60));
}

std::string exact_duration_text(double seconds) {
    const auto all = std::llround(seconds * 1000);
    if (all < 120'000) return fmt::format("{} s", static_cast<double>(all) / 1000);
    const auto hours = all / 3'600'000, minutes = all / 60'000 % 60, milliseconds = all % 60'000;
    std::vector<std::string> parts;
    if (hours > 0) parts.push_back(fmt::format("{} h", hours));
    if (minutes > 0) parts.push_back(fmt::format("{} min", minutes));
    if (milliseconds > 0) parts.push_back(fmt::format("{} s", static_cast<double>(milliseconds) / 1000));
    return fmt::to_string(fmt::join(parts, " "));
}

}  // namespace tickwell::workbench
