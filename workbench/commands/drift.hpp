#pragma once

#include <algorithm>
#include <tickwell/clock.hpp>

namespace tickwell::workbench {

/// How something can change in ticks that the world jumps over, which is how often it must be looked at.
enum class Drift : std::uint8_t { Never, OnTheHour, EachTick };

/// The ticks, from 1 to `most`, until game time is next a whole number of `seconds`.
inline std::uint64_t ticks_to_multiple(const Clock& clock, std::int64_t seconds, std::uint64_t most) {
    const std::int64_t now = clock.time().seconds;
    const std::int64_t past = (now % seconds + seconds) % seconds;
    return clock.ticks_until({now - past + seconds}, most);
}

/// The longest jump, from 1 to `most`, that misses no such change.
inline std::uint64_t longest_jump(Drift drift, const Clock& clock, std::uint64_t most) {
    constexpr std::int64_t hour = 3600;
    if (drift == Drift::Never) return most;
    return drift == Drift::EachTick ? 1 : ticks_to_multiple(clock, hour, most);
}

}  // namespace tickwell::workbench
