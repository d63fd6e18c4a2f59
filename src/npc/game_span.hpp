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

struct WrittenSpan {
    GameSpan length;
    /// If the game would refuse this spelling: what it allows.
    std::string_view game_allows;
};

/// ISO 8601, such as P1Y2M3W4DT5H6M7.5S, where a year is 365 days and a month 30. As in the game, the P may be left
/// out, a comma may mark a fraction, and a part may have a sign. The whole cannot be below 0.
std::optional<WrittenSpan> parse_game_span(std::string_view text);
/// In days, hours, minutes and seconds.
std::string spelt_for_the_game(GameSpan span);

}  // namespace tickwell::detail
