// What a client shows of an entity besides its stats: from the world to packets, and from packets to the present.
#pragma once

#include "interactions/interactions_module.hpp"
#include "net/own_packets.hpp"

namespace tickwell::detail {

packet::Effects effects_packet(const InteractionsModule& chains, Slot slot, NetworkId id, bool only_shared);
packet::Gear gear_packet(const InteractionsModule& chains, Slot slot, NetworkId id);
packet::Cooldowns cooldowns_packet(const InteractionsModule& chains, Slot slot, NetworkId id);

/// Throw Malformed for what no server sends.
void check_packet(const packet::Gear& packet);
void check_packet(const packet::Cooldowns& packet);

/// As they are when that much time has passed since the packet was made.
std::vector<ReplicatedEffect> effects_after(const packet::Effects& packet, Duration age);
std::vector<ReplicatedCooldown> cooldowns_after(const packet::Cooldowns& packet, Duration age);

}  // namespace tickwell::detail
