// A host's own types, for load_assets.
#pragma once

#include <functional>
#include <map>
#include <span>
#include <string>
#include <tickwell/actor.hpp>
#include <tickwell/clock.hpp>
#include <tickwell/combat.hpp>
#include <tickwell/node.hpp>
#include <tickwell/npc.hpp>
#include <tickwell/stats.hpp>
#include <tickwell/store.hpp>

namespace tickwell {

/// The entity that a condition is asked about.
struct ConditionContext {
    const Store& store;
    Entity entity;
    const Stats& stats;
    const Actor& actor;
    const Clock& clock;
};

/// Must be pure: it may be called on several threads at once, and only for entities whose rule is due. Tickwell
/// applies `Inverse`.
using Condition = std::function<bool(const ConditionContext&)>;

/// Returns the new bound. Must be pure. Infinity saturates, and NaN leaves the bound as it was.
using CustomModifier = std::function<float(float bound, std::span<const float> arguments)>;

/// Returns whether to go on to `Next` (true) or to `Failed`. Entities and components change through Store::defer.
using Interaction = std::function<bool(Store& store, Entity user, Entity target)>;

/// The chain that has reached a step, in edition 2. Entities and components change through Store::defer.
struct StepContext {
    Store& store;
    Entity user;
    /// The entity that was hit, if this is part of a hit.
    std::optional<Entity> target;
    /// Those that the chain was started on and that are still there.
    std::span<const Entity> targets;
    /// Exact, and so at or before the `now` of the tick.
    Duration moment;
    /// How often this run of the step has asked to go on. It is saved, so a step needs no state of its own.
    std::uint32_t turn;
};

struct StepResult {
    enum class Kind : std::uint8_t {
        /// The step waits its RunTime, and goes to `Next`.
        Succeeded,
        Failed,
        /// It is called again after `wait`, which is 0 or more.
        Continues,
    };
    Kind kind = Kind::Succeeded;
    Duration wait{};
};

/// A type of step that may take time.
using StepFunction = std::function<StepResult(const StepContext&)>;

struct SelectedTarget {
    Entity entity{};
    /// Where the user stands as that entity sees it, in degrees: 0 is in front, 180 behind.
    float bearing = 0;
};

/// Returns whom a Selector step finds, in order. The user, dead handles and repeats are passed over.
using Selector = std::function<std::vector<SelectedTarget>(const StepContext&)>;

/// Takes a projectile that a step has launched. Nothing happens until the host calls Combat::land.
using Launcher = std::function<void(const StepContext&, const Shot&)>;

namespace detail {
struct Promise {
    std::optional<Duration>* until = nullptr;
};
}  // namespace detail

/// The NPC whose role is running. Entities change through Store::defer.
struct NpcContext {
    Store& store;
    Entity entity;
    Stats& stats;
    Actor& actor;
    Npc& npc;
    const Clock& clock;
    /// The entity that the enclosing sensors found, or else the player who interacted, or else the LockedTarget.
    std::optional<Entity> target;
    ValueStore& scratch;
    Duration dt;
    detail::Promise promise{};

    /// For a sensor: until the clock's `now` is `moment`, or Npc::wake is called, it would give the same answer and do
    /// nothing else. An NPC that asks a sensor which does not say so takes a full turn in every tick, as does one that
    /// runs an action or a state evaluator of the host's. Those may call this, and nothing comes of it.
    void holds_until(Duration moment) const {
        if (promise.until) *promise.until = moment;
    }
};

/// Returns whether it matches. Tickwell applies `Once` and `Enabled`. To give the actions that follow an entity to be
/// about, as an Attack needs, call `set_target` on the context's `npc`.
using Sensor = std::function<bool(const NpcContext&)>;
/// Returns whether it is done. A blocking list waits at one that is not.
using Action = std::function<bool(const NpcContext&)>;
/// Returns the state to be in, or nothing to stay. While it is on, the role's State actions are ignored.
using StateEvaluator = std::function<std::string(const NpcContext&)>;

/// Builds a host's object from its JSON, once, while the packs load. There is one exception: a factory that took a
/// StatId from Node::stat runs again if `restore` or `reload` gives that stat another index, since its object would
/// name the wrong stat.
template <class T>
using Factory = std::function<T(const Node&)>;

/// Types by the name that files use for them. A name here replaces the built-in type of that name.
struct Registry {
    std::map<std::string, Factory<Condition>> conditions{};
    std::map<std::string, CustomModifier> modifiers{};
    std::map<std::string, Factory<Interaction>> interactions{};
    std::map<std::string, Factory<Sensor>> sensors{};
    std::map<std::string, Factory<Action>> actions{};
    /// Built from a role's `StateEvaluator` object, and asked every `ExecuteFrequency` seconds (1).
    Factory<StateEvaluator> state_evaluator{};
    /// For edition 2, where a name here wins over the same name in `interactions`.
    std::map<std::string, Factory<StepFunction>> steps{};
    /// Built from each Selector step's `Selector` object. Without it, a Selector finds the chain's targets.
    Factory<Selector> selector{};
    /// Built from each projectile and projectile config. Without it, they hit the first living target at once.
    Factory<Launcher> launcher{};
};

}  // namespace tickwell
