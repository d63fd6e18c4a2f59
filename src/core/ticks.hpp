// Counting ticks of one length.
#pragma once

#include <algorithm>
#include <cstdint>
#include <tickwell/duration.hpp>

namespace tickwell::detail {

inline Duration times(Duration dt, std::uint64_t ticks) { return dt * static_cast<std::int64_t>(ticks); }

/// How many ticks, up to `most`, add up to less than `wait`. `dt` is above 0.
inline std::uint64_t ticks_before(Duration wait, Duration dt, std::uint64_t most) {
    if (wait <= dt) return 0;
    return std::min(static_cast<std::uint64_t>((wait - Duration{1}) / dt), most);
}

}  // namespace tickwell::detail
