#pragma once

#include <chrono>
#include <cstdint>
#include <ratio>

namespace tickwell {

/// Simulated time in flicks, 1/705,600,000 s. Every millisecond and a tick at any common rate is a whole number of
/// them, so time never drifts. `std::chrono` seconds and milliseconds convert implicitly.
using Duration = std::chrono::duration<std::int64_t, std::ratio<1, 705'600'000>>;

/// The longest duration, about 126 years. A world's `now` cannot pass it.
inline constexpr Duration max_duration = std::chrono::seconds{4'000'000'000};

/// Rounds to the nearest flick and saturates at `max_duration`. Throws UsageError for NaN and infinity.
[[nodiscard]] Duration from_seconds(double seconds);

[[nodiscard]] constexpr double to_seconds(Duration duration) { return std::chrono::duration<double>(duration).count(); }

}  // namespace tickwell
