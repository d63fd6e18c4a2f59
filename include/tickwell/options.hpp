#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <tickwell/clock.hpp>

namespace tickwell {

/// How several multiplicative modifiers combine. The game sums them.
enum class Stacking : std::uint8_t { Sum, Product };

/// With Middle, damage that has a random range is always the middle of it.
enum class Rolls : std::uint8_t { Random, Middle };

/// Calls `task(0)` to `task(count - 1)`, in any order and on any threads, and returns when all have ended. It passes
/// on an exception that a task throws. A task, like a tick, needs up to 64 KiB of stack in an optimized build.
using ParallelFor = std::function<void(std::size_t count, const std::function<void(std::size_t)>& task)>;

struct WorldOptions {
    /// Ticks a second, 1 to 2048.
    int tick_rate = 30;
    /// The id of a gameplay config.
    std::string config = "Default";
    /// All randomness and all UUIDs come from it. Give worlds that exchange entities different seeds.
    std::uint64_t seed = 0;
    Stacking stacking = Stacking::Sum;
    Instant start = default_start;
    /// Override the config's lengths of daylight and night, in real seconds.
    std::optional<std::int32_t> day_seconds{}, night_seconds{};
    /// Report every operation on a stat as a JournalEntry.
    bool journal = false;
    /// Lets a large world use the host's threads. Results and the order of events do not depend on it.
    ParallelFor parallel_for{};
    /// 1 or 2. In edition 1 a chain takes no time, and most types of step go to the host. Edition 2 has buttons,
    /// cooldowns and the damage pipeline: see docs/reference/combat.md. A save keeps its edition and its rolls.
    int edition = 1;
    Rolls rolls = Rolls::Random;
    /// Keeps the last press of each button for explain_press, for the first 1,000 entities that press one.
    bool traces = false;
};

}  // namespace tickwell
