#pragma once

#include <optional>
#include <tickwell/actor.hpp>
#include <tickwell/assets.hpp>
#include <tickwell/clock.hpp>
#include <tickwell/effects.hpp>
#include <tickwell/npc.hpp>
#include <tickwell/options.hpp>
#include <tickwell/stats.hpp>
#include <tickwell/store.hpp>

namespace tickwell {

/// A Store with the game's rules installed. It never moves, so systems and hooks may capture it by reference. Worlds
/// share nothing but their assets. The same calls give the same bits on every run.
class World : public Store {
public:
    /// Throws UsageError for an option out of range or an unknown config.
    explicit World(const Assets& assets, const WorldOptions& options = {});

    /// Runs every system once, for one tick of the world's rate. An exception from a host's code ends the tick early
    /// and passes through; the world stays usable.
    void tick();
    /// The same for a tick of any length, 0 or more. Systems get that length times the dilation as `dt`.
    void tick(Duration length);

    /// A player in Adventure mode, with every stat at its initial value. Throws UsageError if the UUID is in use, or
    /// the world has `max_entities`.
    Entity spawn_player(std::optional<Uuid> uuid = {});
    /// An NPC, at full health in its role's StartState. Fails for a role that is unknown, abstract or broken.
    Result<Entity> spawn_npc(std::string_view role, std::optional<Uuid> uuid = {});

    /// Has every role change remove this component, between the remove hooks and the add hooks.
    template <class Component>
    void make_role_scoped() {
        on_strip(
            [storage = storage_](std::uint32_t slot) { storage->pools.obtain<detail::Pool<Component>>().erase(slot); });
    }
    /// Tells the NPCs in range that listen for it. They have two seconds to notice.
    void post(const Stimulus& stimulus);

    [[nodiscard]] Stats stats(Entity entity) { return {stats_, entity}; }
    /// Empty if the handle is dead.
    [[nodiscard]] std::optional<Stats> try_stats(Entity entity) {
        return contains(entity) ? std::optional{stats(entity)} : std::nullopt;
    }
    [[nodiscard]] Actor actor(Entity entity) { return {stats_, entity}; }
    [[nodiscard]] Gear gear(Entity entity) { return {*this, entity}; }
    [[nodiscard]] Effects effects(Entity entity) { return {*this, entity}; }
    [[nodiscard]] Npc npc(Entity entity) { return {*this, entity}; }
    [[nodiscard]] Clock clock() { return Clock{*this}; }
    [[nodiscard]] Assets assets() const;

private:
    void on_strip(std::function<void(std::uint32_t slot)> strip);

    detail::ModuleCell *time_, *stats_, *npcs_;
};

}  // namespace tickwell
