#pragma once

#include <functional>
#include <tickwell/actor.hpp>

#include "npc/watch.hpp"

namespace tickwell::detail {

/// Sleeping NPCs, by where something would have to happen to wake them.
///
/// The ground is cut into squares at many scales. An NPC listens in the square that it stands in, at the scale whose
/// squares are more than twice as wide as it looks. So whatever happens can concern only the four nearest squares of
/// each scale. Squares share a table of lists by their hash, and all in a list are woken: some for nothing, but none
/// that a world without sleep would have passed over.
class Listeners {
public:
    [[nodiscard]] bool empty() const { return count_ == 0; }
    /// Whether the table is large enough for a world of that many slots. It can grow only while it is empty.
    [[nodiscard]] bool fits(Slot slots) const { return heads_.size() >= slots; }
    void grow(Slot slots);

    void add(Slot slot, Position position, Vicinity vicinity);
    void remove(Slot slot);
    [[nodiscard]] Vicinity vicinity_of(Slot slot) const { return links_.get(slot).vicinity; }
    /// Calls `wake(slot)`, which removes it, for at least those whom an entity at `position` may concern.
    void wake_near(Position position, bool is_player, const std::function<void(Slot)>& wake);

private:
    /// A scale, and whether NPCs are heard at it. The widest has one square.
    using Band = std::uint8_t;
    static constexpr Band scales = 24;

    struct Link {
        Slot previous = no_index, next = no_index;
        std::uint32_t list = no_index;
        Vicinity vicinity{};
    };

    static Band band_for(Vicinity vicinity);
    static double width_of(Band band);
    [[nodiscard]] std::uint32_t list_at(Band band, double x, double z) const;

    std::vector<Slot> heads_;
    Column<Link> links_;
    std::array<std::uint32_t, std::size_t{2} * scales> counts_by_band_{};
    std::size_t count_ = 0;
};

}  // namespace tickwell::detail
