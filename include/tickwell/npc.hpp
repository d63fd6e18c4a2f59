// NPCs: their roles, and changing one for another.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <tickwell/actor.hpp>
#include <tickwell/node.hpp>
#include <tickwell/store.hpp>
#include <tuple>

namespace tickwell {

/// What a role change does with Health, instead of refilling it.
enum class KeepHealth : std::uint8_t { No, Value, Share };

struct RoleChangeOptions {
    bool change_appearance = true;
    /// `Main` or `Main.Sub`. Empty leaves the NPC in its new role's StartState.
    std::string state{};
    KeepHealth keep_health = KeepHealth::No;
};

/// An event. `before` is dead for good; the UUID is the same.
struct RoleChanged {
    Entity before, after;
    Uuid uuid;
    std::string_view from, to;
};

/// An event: a role ran an action that is the host's to perform, such as PlaySound.
struct ActionReached {
    /// Dead by now if the NPC went on to change its role, or to leave.
    Entity npc;
    Uuid uuid;
    std::string_view type;
    /// With every Compute worked out. A random one has one value for the whole role.
    Node fields;
    /// In how many ticks in a row. Only World::advance gives more than 1.
    std::uint64_t ticks = 1;

    /// `auto [npc, uuid, type, fields] = event;` binds those four.
    template <std::size_t Index>
    [[nodiscard]] auto& get() {
        return std::get<Index>(std::tie(npc, uuid, type, fields));
    }
    template <std::size_t Index>
    [[nodiscard]] const auto& get() const {
        return std::get<Index>(std::tie(npc, uuid, type, fields));
    }
};

/// An event of edition 2: a Spawn action has added an NPC. Either handle may be dead by now.
struct NpcSpawned {
    Entity parent;
    Uuid parent_uuid;
    Entity entity;
    Uuid uuid;
};

/// A role-scoped component of NPCs whose role has ApplySeparation, for the host's physics.
struct Repulsion {
    double distance = 0;
};

/// A role-scoped component of NPCs whose role uses a host's sensor, action or state evaluator: their scratch values.
struct ValueStore {
    std::map<std::string, double, std::less<>> values{};
};

/// Something that the host saw happen, for BlockChange and EntityEvent sensors.
struct Stimulus {
    enum class Kind : std::uint8_t { Block, Entity };

    Kind kind = Kind::Block;
    /// A sensor's EventType.
    std::string type{};
    Position position{};
    /// The player or NPC that did it.
    Entity cause{};
};

enum class AlarmState : std::uint8_t { Unset, Set, Passed };

/// A view of one NPC. Every call throws UsageError if a handle is dead or the entity is a player. Names of states,
/// flags, alarms and slots match in any letter case.
class Npc {
public:
    Npc(Store& store, Entity entity);

    [[nodiscard]] std::string role() const;
    /// The role's top-level fields, with every Compute worked out and without its instructions.
    [[nodiscard]] Node fields() const;
    [[nodiscard]] std::string appearance() const;

    /// Queues a change for the `role_change` system; the role stops once the present tick ends. Fails, touching
    /// nothing, for a role that is unknown, abstract or broken. While one request waits, another does nothing.
    Result<> request_role(std::string_view role, const RoleChangeOptions& options = {});
    [[nodiscard]] bool role_change_requested() const;

    /// `Main.Sub`.
    [[nodiscard]] std::string state() const;
    /// `Main` or `Main.Sub`. Fails for a state that the role does not name.
    Result<> set_state(std::string_view state);

    [[nodiscard]] bool role_flag(std::string_view name) const;
    [[nodiscard]] AlarmState alarm(std::string_view name) const;

    /// A slot follows its entity through role changes.
    [[nodiscard]] std::optional<Entity> target(std::string_view slot = "LockedTarget") const;
    void set_target(std::optional<Entity> target, std::string_view slot = "LockedTarget");

    /// Has the role's InteractionInstruction run for this player in the next tick.
    void interact(Entity player);
    /// Starts one of its role's Attack actions, as explain_npc lists them, whatever its instructions and its pause
    /// say. It needs edition 2, and fails as Combat::press does.
    Result<> attack(std::size_t index, Entity target);
    /// Takes back what its sensors have promised with NpcContext::holds_until, so that they are asked in its next turn.
    void wake();

private:
    detail::ModuleCell* module_;
    Entity entity_;
};

}  // namespace tickwell

template <>
struct std::tuple_size<tickwell::ActionReached> : std::integral_constant<std::size_t, 4> {};
template <std::size_t Index>
struct std::tuple_element<Index, tickwell::ActionReached>
    : std::remove_reference<decltype(tickwell::ActionReached{}.get<Index>())> {};
