#include "core/numbers.hpp"

#include <tickwell/duration.hpp>

namespace tickwell {

void detail::throw_usage(const char* message) { throw UsageError(message); }

Duration from_seconds(double seconds) {
    constexpr double longest = to_seconds(max_duration);
    return Duration{
        std::llround(std::clamp(detail::require_finite(seconds), -longest, longest) * Duration::period::den)};
}

}  // namespace tickwell
