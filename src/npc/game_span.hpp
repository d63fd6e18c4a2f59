#pragma once

#include <compare>
#include <optional>
#include <string_view>

#include "time/game_time.hpp"

namespace tickwell::detail {

/// A length of game time. The calendar's range does not fit 64 bits of nanoseconds.
struct GameSpan {
    std::int64_t seconds = 0, nanoseconds = 0;

    friend auto operator<=>(GameSpan, GameSpan) = default;
};

inline GameSpan operator-(Instant later, Instant earlier) {
    const std::int64_t borrow = later.nanoseconds < earlier.nanoseconds ? 1 : 0;
    return {later.seconds - earlier.seconds - borrow,
            later.nanoseconds - earlier.nanoseconds + borrow * nanoseconds_per_second};
}

/// ISO 8601, such as P1Y2M3W4DT5H6M7.5S. A year is 365 days and a month 30.
std::optional<GameSpan> parse_game_span(std::string_view text);

}  // namespace tickwell::detail
