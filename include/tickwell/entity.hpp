#pragma once

#include <compare>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <string>

namespace tickwell {

/// The most entities that one world holds.
inline constexpr std::size_t max_entities = 10'000'000;

/// A handle to an entity of one world. Once the entity is despawned or unloaded the handle is dead for good, even
/// when its index is used again. A default handle is dead. It does not know its world: in another it may name anyone.
struct Entity {
    std::uint32_t index = 0;
    std::uint32_t generation = 0;

    friend auto operator<=>(Entity, Entity) = default;
};

/// An entity's identity, which outlasts its handles.
struct Uuid {
    std::uint64_t high = 0;
    std::uint64_t low = 0;

    friend auto operator<=>(Uuid, Uuid) = default;
};

/// The usual 36 characters.
[[nodiscard]] std::string to_string(Uuid uuid);

}  // namespace tickwell

template <>
struct std::hash<tickwell::Entity> {
    std::size_t operator()(tickwell::Entity entity) const noexcept {
        return std::hash<std::uint64_t>{}(std::uint64_t{entity.generation} << 32U | entity.index);
    }
};

template <>
struct std::hash<tickwell::Uuid> {
    std::size_t operator()(tickwell::Uuid uuid) const noexcept {
        return std::hash<std::uint64_t>{}(uuid.high ^ uuid.low);
    }
};
