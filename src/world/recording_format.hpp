// The frame of a recording, which docs/reference/replay.md describes. Records can be added to its end at any time, and
// each is checked by itself, so a crash loses only the last.
#pragma once

#include <tickwell/world.hpp>

#include "save/recorded_calls.hpp"

namespace tickwell::detail {

inline constexpr std::string_view recording_magic = "TICKWREC";
inline constexpr std::uint32_t recording_format = 1;
/// Of one record, unpacked.
inline constexpr std::size_t largest_record = std::size_t{1} << 30U;

enum class RecordKind : std::uint8_t {
    /// The first are the world's at the start, and each later one is a reload.
    Packs,
    Checkpoint,
    /// A count, and that many calls.
    Calls,
    Tick,
    /// The names of the sections, for the hashes that follow.
    Sections,
    Hashes,
};

/// The last byte of a recorded call.
enum class CallEnd : std::uint8_t {
    Returned,
    Threw,
    /// It was misuse inside a query or a hook. A replay is in neither, so it leaves the call out.
    LockedOut,
};

inline std::uint32_t record_checksum(RecordKind kind, std::string_view payload) {
    return static_cast<std::uint32_t>(scramble(hash_bytes(payload, static_cast<std::uint64_t>(kind) + 1)));
}

/// As for ViewCalls, the order is for good.
using WorldCalls = CallList<&World::spawn_player, &World::spawn_npc, &World::post, &World::restore,
                            &World::restore_entity, &World::restore_party, &World::reseed>;

template <auto Member, class... Values>
[[gnu::noinline, gnu::cold]] auto recorded(World& world, const Values&... values) {
    constexpr CallCode code = code_in<Member>(WorldCalls{}, CallCode::FirstOfWorld);
    return record_call(*StoreCore::of(world).call_log, code, {}, world, Member, values...);
}

}  // namespace tickwell::detail
