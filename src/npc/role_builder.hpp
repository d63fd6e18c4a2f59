#pragma once

#include "npc/population.hpp"

namespace tickwell::detail {

/// The host's components that a role change strips. It is a resource, since it is the host's and no module's.
struct RoleScoped {
    std::vector<std::function<void(Slot)>> strippers;
};

/// Gives an NPC what its role says that it starts with: at spawning, after a role change, and from a save.
class RoleBuilder {
public:
    explicit RoleBuilder(Population& npcs)
        : npcs_(npcs), role_scoped_(npcs.core.storage.resources.obtain<RoleScoped>()) {}

    /// Removes the role-scoped components.
    void strip(Slot slot);
    /// Only Tickwell's own. The host's go only in a role change, when its hooks can put them back.
    void strip_built_in(Slot slot);
    /// Everything but for Health.
    void build(Slot slot);
    /// Puts the modifier that gives the role's MaxHealth.
    void fit_health(Slot slot);
    /// The same with a refill, and as no change, since creation triggers nothing.
    void start_health(Slot slot);

private:
    [[nodiscard]] Modifier health_bonus(Slot slot, StatId life);

    Population& npcs_;
    const RoleScoped& role_scoped_;
};

}  // namespace tickwell::detail
