#include "npc/game_span.hpp"

#include <fast_float/fast_float.h>
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <span>

#include "core/text.hpp"

namespace tickwell::detail {

namespace {

struct SpanUnit {
    char letter;
    std::int64_t seconds;
};

constexpr std::int64_t day = seconds_per_day;
constexpr auto date_units = std::to_array<SpanUnit>({{'y', 365 * day}, {'m', 30 * day}, {'w', 7 * day}, {'d', day}});
constexpr auto time_units = std::to_array<SpanUnit>({{'h', 3600}, {'m', 60}, {'s', 1}});

struct SpanPart {
    double amount;
    bool has_fraction;
    std::int64_t unit_seconds;
};

/// Adds a run such as `5h-30m` to `parts`. False unless its units come in the order of `units`.
bool read_parts(std::string_view text, std::span<const SpanUnit> units, std::vector<SpanPart>& parts) {
    constexpr double largest = 1e10;
    while (!text.empty()) {
        if (text.starts_with('+') && !text.starts_with("+-")) text.remove_prefix(1);
        double amount = 0;
        const auto [end, error] =
            fast_float::from_chars(text.data(), text.data() + text.size(), amount, fast_float::fixed);
        const std::string_view digits = text.substr(0, static_cast<std::size_t>(end - text.data()));
        text.remove_prefix(digits.size());
        if (error != std::errc{} || text.empty() || !std::isfinite(amount) || std::abs(amount) > largest) return false;
        const auto unit = std::ranges::find(units, text[0], &SpanUnit::letter);
        if (unit == units.end()) return false;
        parts.push_back({amount, digits.find('.') != std::string_view::npos, unit->seconds});
        units = {unit + 1, units.end()};
        text.remove_prefix(1);
    }
    return true;
}

GameSpan sum_of(const std::vector<SpanPart>& parts) {
    GameSpan total;
    for (const SpanPart& part : parts) {
        const double whole = std::trunc(part.amount);
        total.seconds += static_cast<std::int64_t>(whole) * part.unit_seconds;
        total.nanoseconds += std::llround((part.amount - whole) * nanoseconds_per_second) * part.unit_seconds;
    }
    return {total.seconds + floor_div(total.nanoseconds, nanoseconds_per_second),
            floor_mod(total.nanoseconds, nanoseconds_per_second)};
}

std::string_view game_objection(const std::vector<SpanPart>& parts, bool has_time) {
    for (const SpanPart& part : parts) {
        if (part.has_fraction && part.unit_seconds != 1) return "a fraction only on seconds";
        if (has_time && part.unit_seconds > day) return "no weeks, months or years beside a T";
    }
    return {};
}

}  // namespace

std::optional<WrittenSpan> parse_game_span(std::string_view text) {
    std::string plain = fold(text);
    std::ranges::replace(plain, ',', '.');
    if (plain.starts_with('p')) plain.erase(0, 1);
    if (plain.empty() || plain.ends_with('t')) return std::nullopt;

    const std::string_view date = std::string_view{plain}.substr(0, plain.find('t'));
    const bool has_time = date.size() < plain.size();
    std::vector<SpanPart> parts;
    if (!read_parts(date, date_units, parts)) return std::nullopt;
    if (has_time && !read_parts(std::string_view{plain}.substr(date.size() + 1), time_units, parts))
        return std::nullopt;
    const GameSpan length = sum_of(parts);
    if (length.seconds < 0) return std::nullopt;
    return WrittenSpan{length, game_objection(parts, has_time)};
}

std::string spelt_for_the_game(GameSpan span) {
    const std::int64_t rest = span.seconds % day;
    std::string text = fmt::format("P{}D", span.seconds / day);
    if (rest == 0 && span.nanoseconds == 0) return text;
    text += 'T';
    if (rest >= 3600) text += fmt::format("{}H", rest / 3600);
    if (rest % 3600 >= 60) text += fmt::format("{}M", rest % 3600 / 60);
    if (span.nanoseconds > 0) return text + fmt::format("{}.{:09}S", rest % 60, span.nanoseconds);
    return rest % 60 > 0 ? text + fmt::format("{}S", rest % 60) : text;
}

}  // namespace tickwell::detail
