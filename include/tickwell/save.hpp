// What World's calls for saving take and give. docs/reference/saves.md has the format.
#pragma once

#include <functional>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <tickwell/clock.hpp>
#include <tickwell/stats.hpp>
#include <vector>

namespace tickwell {

/// Binary data.
using Bytes = std::string;

/// How a host's component or resource is saved. Equal values must give equal bytes, for World::hash. `decode` gives
/// nothing for bytes that it cannot read, which refuses the save; it may be called more than once for the same bytes.
template <class T>
struct Codec {
    std::function<Bytes(const T&)> encode;
    std::function<std::optional<T>(std::string_view)> decode;
};

struct RestoredEntity {
    Entity entity{};
    std::vector<Diagnostic> warnings{};
};

struct RestoredParty {
    /// In the order in which they were given to World::save_party.
    std::vector<Entity> entities{};
    std::vector<Diagnostic> warnings{};
};

enum class UuidPolicy : std::uint8_t { Keep, Fresh };

/// Each is a number of ticks, 1 or more. A hash costs as much as a snapshot, so a large world wants fewer.
struct RecordOptions {
    std::uint64_t hash_every = 1, checkpoint_every = 1800;
};

struct SavedEntity {
    Uuid uuid{};
    bool loaded = true, player = false, alive = true;
    /// Empty for a player.
    std::string role{}, state{};
    /// Those that differ from SaveContents::usual_values.
    std::vector<std::pair<std::string, float>> values{};
    std::vector<std::pair<std::string, KeyedModifier>> modifiers{};
    std::vector<std::string> effects{}, gear{};
};

/// The gist of a save, for people to read.
struct SaveContents {
    std::uint32_t format = 0;
    std::uint64_t ticks = 0;
    Duration now{};
    Instant time = default_start;
    /// Every stat by id, in index order, with the value of a new entity.
    std::vector<std::pair<std::string, float>> usual_values{};
    std::vector<SavedEntity> entities{};
    /// The host's, by name.
    std::map<std::string, Bytes> resources{};
    /// Of a world's save.
    int edition = 1;
};

/// Reads the save of a world or an entity, without its packs.
Result<SaveContents> inspect_save(std::string_view bytes);

namespace detail {

enum class CodecKind : std::uint8_t { Component, Resource, Event };

/// A Codec without its type. For a resource the slot means nothing, and for an event it counts those that are pending.
struct ErasedCodec {
    std::function<std::optional<Bytes>(std::uint32_t slot)> save;
    /// Stores the value only if it is given a slot.
    std::function<bool(std::string_view bytes, std::optional<std::uint32_t> slot)> load;
    /// Drops a component, or all the pending events. A resource stays.
    std::function<void(std::uint32_t slot)> erase;
};

template <class T, class Find, class Put>
ErasedCodec erase_type(Codec<T> codec, Find find, Put put, std::function<void(std::uint32_t)> erase = {}) {
    return {[find, encode = std::move(codec.encode)](std::uint32_t slot) {
                const T* value = find(slot);
                return value ? std::optional{encode(*value)} : std::nullopt;
            },
            [put, decode = std::move(codec.decode)](std::string_view bytes, std::optional<std::uint32_t> slot) {
                std::optional<T> value = decode(bytes);
                const bool readable = value.has_value();
                if (value && slot) put(*slot, std::move(*value));
                return readable;
            },
            std::move(erase)};
}

}  // namespace detail
}  // namespace tickwell
