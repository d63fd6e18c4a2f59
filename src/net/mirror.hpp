// What the server has confirmed of one entity.
#pragma once

#include <map>

#include "net/game_packets.hpp"
#include "net/own_packets.hpp"
#include "stats/stat_column.hpp"

namespace tickwell::detail {

/// One of its stats.
struct Mirror {
    [[nodiscard]] Bounds bounds(const StatType& type) const;
    /// Throws Malformed.
    void replay(const Record& record, const StatType& type);

    float value = 0;
    std::map<std::string, Modifier> modifiers;
    std::optional<Bounds> given;
};

struct MirroredEntity {
    ReplicatedEntity looks;
    std::map<StatId, Mirror> stats;
    packet::Effects effects;
    packet::Gear gear;
    packet::Cooldowns cooldowns;
    /// The client's time when those arrived.
    Duration effects_since{}, cooldowns_since{};
};

}  // namespace tickwell::detail
