// Text for people.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace tickwell::workbench {

/// The parts between separators. Nothing follows a last separator.
std::vector<std::string_view> split(std::string_view text, char separator);

/// For keywords, which are ASCII.
std::string lower_case(std::string_view word);

enum class Style : std::uint8_t { Bold = 1, Dim = 2, Red = 31, Green = 32, Yellow = 33, Cyan = 36 };

/// Whether text may have colours, as ANSI escapes.
struct Palette {
    bool coloured = false;

    /// `text`, made printable.
    [[nodiscard]] std::string styled(Style style, std::string_view text) const;
};

/// Makes each line of `text` printable, and ends the last.
std::string printable_lines(std::string_view text);
/// The columns that printable text takes.
std::size_t display_width(std::string_view text);
/// To three decimals and six digits, but with every digit before the point.
std::string rounded(double value);
/// "1 tick", "2 ticks".
std::string counted(std::uint64_t count, std::string_view noun);
/// "a, b, c and 4 more".
std::string some_of(const std::vector<std::string>& names, std::size_t most = 3);
/// "2.5 s", "1 h 20 min".
std::string duration_text(double seconds);
/// To a thousandth of a second: "1 h 20 min 0.033 s".
std::string exact_duration_text(double seconds);

}  // namespace tickwell::workbench
