// Arithmetic that gives the same bits everywhere.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <limits>
#include <tickwell/result.hpp>

namespace tickwell::detail {

inline constexpr float largest_float = std::numeric_limits<float>::max();

/// Applied after every operation, so that no infinity is ever an operand and no NaN can arise.
inline float saturate(float value) { return std::clamp(value, -largest_float, largest_float); }

inline float to_float(double value) {
    return static_cast<float>(std::clamp<double>(value, -largest_float, largest_float));
}

/// Adding +0 turns -0 into +0 and changes nothing else.
inline float positive_zero(float value) { return value + 0.0F; }

[[noreturn]] void throw_usage(const char* message);

template <class Real>
Real require_finite(Real value) {
    if (!std::isfinite(value)) [[unlikely]]
        throw_usage("a number is NaN or infinite");
    return value;
}

/// Rounds towards minus infinity; `divisor` is above 0.
constexpr std::int64_t floor_div(std::int64_t value, std::int64_t divisor) {
    return value / divisor - (value % divisor < 0 ? 1 : 0);
}
constexpr std::int64_t floor_mod(std::int64_t value, std::int64_t divisor) {
    return value - floor_div(value, divisor) * divisor;
}

/// SplitMix64's finaliser: a bijection that spreads every input bit.
constexpr std::uint64_t scramble(std::uint64_t bits) {
    bits = (bits ^ bits >> 30U) * 0xbf58476d1ce4e5b9;
    bits = (bits ^ bits >> 27U) * 0x94d049bb133111eb;
    return bits ^ bits >> 31U;
}
/// The `index`th random word of the stream `seed`.
constexpr std::uint64_t random_word(std::uint64_t seed, std::uint64_t index) {
    return scramble(scramble(seed) + (index + 1) * 0x9e3779b97f4a7c15);
}
/// A hash that is the same on every platform. Changing any one byte changes it.
std::uint64_t hash_bytes(std::string_view bytes, std::uint64_t seed = 0);

/// From 0 up to, but not including, 1.
constexpr double unit_interval(std::uint64_t word) { return static_cast<double>(word >> 11U) * 0x1p-53; }

}  // namespace tickwell::detail
