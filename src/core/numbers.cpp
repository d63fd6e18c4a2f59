#include "core/numbers.hpp"

#include <array>
#include <bit>
#include <cstring>
#include <tickwell/duration.hpp>

namespace tickwell {

void detail::throw_usage(const char* message) { throw UsageError(message); }

std::uint64_t detail::hash_bytes(std::string_view bytes, std::uint64_t seed) {
    static_assert(std::endian::native == std::endian::little);
    // Four lanes run side by side, and each step is a bijection of its lane.
    std::array<std::uint64_t, 4> lanes{seed, bytes.size(), 1, 2};
    const auto absorb = [&](const char* block, std::size_t size) {
        decltype(lanes) words{};
        std::memcpy(words.data(), block, size);
        for (std::size_t lane = 0; lane < lanes.size(); ++lane)
            lanes[lane] = std::rotl((lanes[lane] ^ words[lane]) * 0x9e3779b97f4a7c15, 29);
    };
    for (; bytes.size() >= sizeof(lanes); bytes.remove_prefix(sizeof(lanes))) absorb(bytes.data(), sizeof(lanes));
    if (!bytes.empty()) absorb(bytes.data(), bytes.size());
    return random_word(random_word(random_word(lanes[0], lanes[1]), lanes[2]), lanes[3]);
}

Duration from_seconds(double seconds) {
    constexpr double longest = to_seconds(max_duration);
    return Duration{
        std::llround(std::clamp(detail::require_finite(seconds), -longest, longest) * Duration::period::den)};
}

}  // namespace tickwell
