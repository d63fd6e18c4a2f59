#include "npc/game_span.hpp"

#include <charconv>

#include "core/text.hpp"

namespace tickwell::detail {
namespace {

/// Adds a run of amounts to `total`. Their units must come in the order of `letters`.
bool add_amounts(std::string_view text, std::string_view letters, std::initializer_list<std::int64_t> seconds,
                 GameSpan& total) {
    constexpr double largest = 1e10;
    for (std::size_t next_unit = 0; !text.empty();) {
        double amount = 0;
        const auto [end, error] =
            std::from_chars(text.data(), text.data() + text.size(), amount, std::chars_format::fixed);
        text.remove_prefix(static_cast<std::size_t>(end - text.data()));
        const std::size_t unit = text.empty() ? std::string_view::npos : letters.find(text[0], next_unit);
        if (error != std::errc{} || unit == std::string_view::npos || !std::isfinite(amount) || amount < 0 ||
            amount > largest)
            return false;
        const std::int64_t length = std::data(seconds)[unit];
        total.seconds += static_cast<std::int64_t>(amount) * length;
        total.nanoseconds += std::llround((amount - std::floor(amount)) * nanoseconds_per_second) * length;
        next_unit = unit + 1;
        text.remove_prefix(1);
    }
    return true;
}

}  // namespace

std::optional<GameSpan> parse_game_span(std::string_view text) {
    const std::string lower = fold(text);
    if (!lower.starts_with('p') || lower.size() == 1 || lower.ends_with('t')) return std::nullopt;
    const std::string_view parts = std::string_view{lower}.substr(1), date = parts.substr(0, parts.find('t'));
    constexpr std::int64_t day = seconds_per_day;
    GameSpan total;
    if (!add_amounts(date, "ymwd", {365 * day, 30 * day, 7 * day, day}, total) ||
        !add_amounts(parts.substr(std::min(parts.size(), date.size() + 1)), "hms", {3600, 60, 1}, total))
        return std::nullopt;
    return GameSpan{total.seconds + total.nanoseconds / nanoseconds_per_second,
                    total.nanoseconds % nanoseconds_per_second};
}

}  // namespace tickwell::detail
