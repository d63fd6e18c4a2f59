#pragma once

#include <tickwell/world.hpp>
#include <unordered_map>

#include "commands/cast.hpp"

namespace tickwell::workbench {

/// What has happened in combat since the last look.
struct Fight {
    std::span<const Pressed> presses;
    std::span<const Hit> hits;
    std::span<const Died> deaths;

    [[nodiscard]] bool empty() const { return presses.empty() && hits.empty() && deaths.empty(); }
};

/// Hands out each combat event once, and keeps the Cast's tallies of them.
///
/// A world reports what a command did with its next tick. But `expect hero.hits == 1` on the line after a press must
/// see it, so the feed takes those events early, and passes over them when the tick comes.
class CombatFeed {
public:
    /// Call it once, when the world has been made.
    void attach(World& world);

    Fight after_command(World& world);
    Fight after_tick(World& world);
    /// The events that a save or a reload brings along were counted before it.
    void after_replacement(const World& world);

private:
    template <class Event>
    struct Cursor {
        std::span<const Event> take(std::span<const Event> events) {
            return events.subspan(std::min(std::exchange(taken, events.size()), events.size()));
        }
        void fit(const World& world) { taken = world.upcoming_events<Event>().size(); }

        std::size_t taken = 0;
    };

    void count(World& world, const Fight& fight) const;
    [[nodiscard]] std::optional<Uuid> uuid_of(const World& world, std::optional<Entity> entity) const;

    Cursor<Pressed> presses_;
    Cursor<Hit> hits_;
    Cursor<Died> deaths_;
    /// Handles that have died since the last tick, by despawning or a role change. Events may still name them.
    std::unordered_map<Entity, Uuid> departed_;
};

inline constexpr const char *presses_tally = "!presses", *hits_tally = "!hits", *dealt_tally = "!dealt";

}  // namespace tickwell::workbench
