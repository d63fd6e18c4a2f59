// The workloads, which Tickwell and the baseline both run. docs/performance.md describes them.
#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>

namespace bench {

inline constexpr std::int64_t second = 705'600'000;

struct Workload {
    std::string_view name;
    /// One in this many fights.
    std::uint64_t fighter_stride = 1;
    std::int64_t dt = second / 30;
    bool jitter = false, churn = false, gear = false, host_condition = false;
    std::uint32_t stats = 13;
    bool batched = true;
    /// After this many rounds, each fighter gives way to one of those who stood about. 0 for never.
    std::uint64_t turn_rounds = 0;
    /// With attributes, derived maxima, stacking poisons and slows.
    bool rpg = false;
};

inline constexpr std::array workloads{
    Workload{.name = "skirmish"},
    Workload{.name = "unbatched", .batched = false},
    Workload{.name = "town", .fighter_stride = 100},
    Workload{.name = "changing-town", .fighter_stride = 100, .turn_rounds = 300},
    Workload{.name = "jitter", .jitter = true},
    Workload{.name = "slow-ticks", .dt = second / 5},
    Workload{.name = "dilated", .dt = 4 * second / 30},
    Workload{.name = "churn", .churn = true},
    Workload{.name = "gear", .gear = true},
    Workload{.name = "wide", .stats = 200},
    Workload{.name = "host", .host_condition = true},
    Workload{.name = "rpg", .stats = 16, .rpg = true},
};

inline const Workload* find_workload(std::string_view name) {
    for (const Workload& workload : workloads)
        if (workload.name == name) return &workload;
    return nullptr;
}

inline constexpr std::uint32_t health = 0, stamina = 2, mana = 3, stamina_regen_delay = 6, focus = 12;
inline constexpr std::uint32_t speed = 13, strength = 14, vitality = 15;

inline constexpr std::uint64_t role_change_rounds = 10;

/// A modifier on Max.
struct Bonus {
    std::string key;
    std::uint32_t stat;
    bool multiplicative;
    float amount;
};

constexpr std::uint64_t mix(std::uint64_t z) {
    z = (z ^ z >> 30U) * 0xbf58476d1ce4e5b9;
    z = (z ^ z >> 27U) * 0x94d049bb133111eb;
    return z ^ z >> 31U;
}

constexpr std::uint64_t hash(std::uint64_t stream, std::uint64_t a, std::uint64_t b) {
    return mix(mix(mix(1 + stream * 0x9e3779b97f4a7c15) + a) + b);
}

}  // namespace bench
