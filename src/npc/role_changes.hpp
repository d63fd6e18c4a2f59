#pragma once

#include "npc/fighting.hpp"
#include "npc/role_builder.hpp"

namespace tickwell::detail {

/// The queue of role changes, and the system that drains it.
class RoleChanges {
public:
    struct Request {
        Entity entity;
        const RoleDef* role;
        RoleChangeOptions options;
    };

    RoleChanges(Population& npcs, RoleBuilder& builder, Fighting& fighting)
        : npcs_(npcs), builder_(builder), fighting_(fighting), changed_(npcs.core.channel<RoleChanged>()) {}

    /// Marks the old role. It does nothing if that is marked already.
    void request(Slot slot, const RoleDef& role, RoleChangeOptions options);
    void drain();

    /// Whether the entity is being removed or added in order to change its role.
    [[nodiscard]] bool is_changing(Slot slot) const { return changing_ == slot; }

    /// The Health of an NPC whose new role has just given it those bounds.
    [[nodiscard]] float health_within(Slot slot, Bounds bounds) const;

    /// First in, first out.
    std::vector<Request> queue;

private:
    void change(const Request& request);
    void swap_roles(const Request& request);
    void remember_health(Slot slot, KeepHealth keep);
    void finish(const Request& request, const RoleDef& before);

    Population& npcs_;
    RoleBuilder& builder_;
    Fighting& fighting_;
    Channel<RoleChanged>& changed_;
    std::vector<Request> draining_;
    std::optional<Slot> changing_;
    /// Of the one that is changing: what is to be kept, and that value or share.
    KeepHealth keeps_{};
    float kept_health_ = 0;
};

}  // namespace tickwell::detail
