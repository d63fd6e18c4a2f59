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
        bool change_appearance;
        std::string state;
    };

    RoleChanges(Population& npcs, RoleBuilder& builder, Fighting& fighting)
        : npcs_(npcs), builder_(builder), fighting_(fighting), changed_(npcs.core.channel<RoleChanged>()) {}

    /// Marks the old role. It does nothing if that is marked already.
    void request(Slot slot, const RoleDef& role, bool change_appearance, std::string_view state);
    void drain();

    /// Whether the entity is being removed in order to change its role.
    [[nodiscard]] bool is_changing(Slot slot) const { return changing_ == slot; }

    /// First in, first out.
    std::vector<Request> queue;

private:
    void change(const Request& request);
    void finish(const Request& request, const RoleDef& before);

    Population& npcs_;
    RoleBuilder& builder_;
    Fighting& fighting_;
    Channel<RoleChanged>& changed_;
    std::vector<Request> draining_;
    std::optional<Slot> changing_;
};

}  // namespace tickwell::detail
