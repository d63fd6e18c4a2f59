// The entity store: entities, a host's components and resources, events, hooks and systems.
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <tickwell/detail/storage.hpp>
#include <tickwell/duration.hpp>
#include <tickwell/entity.hpp>
#include <tickwell/result.hpp>
#include <tuple>
#include <vector>

namespace tickwell {

enum class AddReason : std::uint8_t { Spawn, Load };
enum class RemoveReason : std::uint8_t { Remove, Unload };

/// An event: something went wrong while the world ran, and it carried on.
struct Warning {
    Entity entity;
    Diagnostic diagnostic;
};

/// The names of the built-in systems, in the order in which they run.
namespace systems {
inline constexpr const char* time = "time";
inline constexpr const char* interactions = "interactions";
inline constexpr const char* effects = "effects";
inline constexpr const char* roles = "roles";
inline constexpr const char* new_spawn = "new_spawn";
inline constexpr const char* role_change = "role_change";
inline constexpr const char* regenerate = "regenerate";
inline constexpr const char* recalculate = "recalculate";
inline constexpr const char* changes = "changes";
inline constexpr const char* tracker = "tracker";
}  // namespace systems

/// Where and how often a system runs. Left to itself it runs between `recalculate` and `changes`, in the order of
/// adding, so that what it does to stats is reported in the same tick.
struct SystemOptions {
    std::string name{};
    std::vector<std::string> after{}, before{};
    /// Above 0: the system runs when at least this much `dt` has added up, and is given that sum.
    Duration interval{};
};

enum class SystemEdge : std::uint8_t { Start, End };

/// Excludes entities with any of these components from a query.
template <class... Components>
struct Without {};

/// The only claim on an unloaded entity, whose state waits with its countdowns frozen. Give it to Store::load.
/// Dropping it destroys the entity, without a second remove hook. It may outlive its world.
class Holder {
public:
    Holder(Holder&& other) noexcept = default;
    Holder& operator=(Holder&& other) noexcept;
    Holder(const Holder&) = delete;
    Holder& operator=(const Holder&) = delete;
    ~Holder();

    [[nodiscard]] Uuid uuid() const { return uuid_; }

private:
    friend class Store;
    friend class detail::StoreCore;

    Holder(std::weak_ptr<detail::StoreCore*> core, std::uint32_t slot, Uuid uuid);

    std::weak_ptr<detail::StoreCore*> core_;
    std::uint32_t slot_;
    Uuid uuid_;
};

/// The part of a World that knows no game rules. One thread uses it at a time.
///
/// A dead handle throws UsageError, except in `contains` and the `try_` forms. So does a structural change (adding or
/// removing an entity or a component) inside `each`, and adding or removing an entity inside a hook: `defer` those.
class Store {
public:
    Store(const Store&) = delete;
    Store& operator=(const Store&) = delete;

    [[nodiscard]] bool contains(Entity entity) const;
    /// How many entities there are, not counting unloaded ones.
    [[nodiscard]] std::size_t size() const;
    /// Every entity, in order of index.
    [[nodiscard]] std::vector<Entity> entities() const;
    [[nodiscard]] Uuid uuid(Entity entity) const;
    /// The present handle of the entity with that UUID.
    [[nodiscard]] std::optional<Entity> find(Uuid uuid) const;

    void despawn(Entity entity);
    /// Takes an entity out of the world and keeps its state. Its handle dies.
    [[nodiscard]] Holder unload(Entity entity);
    /// Puts an unloaded entity back, under a new handle.
    Entity load(Holder&& holder);

    /// Hooks run after an entity is added and before it is removed. They may change its components.
    void on_add(std::function<void(Entity, AddReason)> hook);
    void on_remove(std::function<void(Entity, RemoveReason)> hook);

    /// Adds or replaces a component. References to components last until one of that type is added or removed.
    template <class T>
    T& put(Entity entity, T component) {
        auto& pool = storage_->pools.obtain<detail::Pool<T>>();
        storage_->touch(entity.index);
        return pool.put(pool.contains(entity.index) ? slot_to_write(entity) : slot_to_restructure(entity),
                        std::move(component));
    }
    /// Removes a component, if the entity has it.
    template <class T>
    void remove(Entity entity) {
        storage_->pools.obtain<PoolOf<T>>().erase(slot_to_restructure(entity));
        storage_->touch(entity.index);
    }
    /// Null if the handle is dead or the entity lacks the component.
    template <class T>
    [[nodiscard]] T* try_get(Entity entity) {
        if constexpr (!std::is_const_v<T>) storage_->touch(entity.index);
        return component<T>(entity);
    }
    template <class T>
    [[nodiscard]] const T* try_get(Entity entity) const {
        return component<T>(entity);
    }
    template <class T>
    [[nodiscard]] T& get(Entity entity) {
        if constexpr (!std::is_const_v<T>) storage_->touch(entity.index);
        return required_component<T>(entity);
    }
    template <class T>
    [[nodiscard]] const T& get(Entity entity) const {
        return required_component<T>(entity);
    }

    /// Calls `visit(Entity, Components&...)` for each entity that has them all, in order of index. Name the rarest
    /// component first. With no components it visits every entity.
    template <class... Components, class Visit, class... Excluded>
    void each(Visit&& visit, Without<Excluded...> /*excluded*/ = {}) {
        visit_each<Components...>(visit, std::tuple{storage_->pools.find<PoolOf<Excluded>>()...});
    }
    /// The same, with const components.
    template <class... Components, class Visit, class... Excluded>
    void each(Visit&& visit, Without<Excluded...> /*excluded*/ = {}) const {
        visit_each<const Components...>(visit, std::tuple{storage_->pools.find<PoolOf<Excluded>>()...});
    }

    /// The command buffer. Runs `command` when the present query or hook has ended, or at once outside of one.
    /// Commands run in the order given.
    void defer(std::function<void()> command);
    /// Likewise, but the command is dropped if the handle is dead by then.
    void defer(Entity entity, std::function<void(Entity)> command);

    /// Adds or replaces the world's one resource of this type. Its address never changes.
    template <class T>
    T& put_resource(T value) {
        storage_->touch_resources();
        if (T* existing = storage_->resources.find<T>()) return *existing = std::move(value);
        return storage_->resources.obtain<T>(std::move(value));
    }
    template <class T>
    [[nodiscard]] T& resource() {
        storage_->touch_resources();
        return required_resource<T>();
    }
    template <class T>
    [[nodiscard]] const T& resource() const {
        return required_resource<T>();
    }

    /// Reports an event with this tick or, between ticks, with the next.
    template <class T>
    void emit(T event) {
        storage_->channels.obtain<detail::Channel<T>>().destination(*storage_).push_back(std::move(event));
    }
    /// The last tick's events, valid until the next tick. In a hook or a Registry's function during a tick they are
    /// valid until the next emit.
    ///
    /// A system gets this tick's so far, so one that must see them all has no interval, and runs after
    /// `systems::changes`. It may cause more of the type while it loops over them. Everybody else gets those with this
    /// tick's, and it gets them when it next asks, in this run or the next tick's. Asking again leaves the events of an
    /// earlier span moved from, which matters only if they own something.
    template <class T>
    [[nodiscard]] std::span<const T> events() const {
        if (storage_->ticking && !storage_->system.empty())
            storage_->channels.obtain<detail::Channel<T>>().lend(storage_->system);
        const auto* channel = storage_->channels.find<detail::Channel<T>>();
        return channel ? std::span<const T>{channel->current} : std::span<const T>{};
    }
    /// The events emitted since the last tick, which the next will report. Valid until the next emit.
    template <class T>
    [[nodiscard]] std::span<const T> upcoming_events() const {
        const auto* channel = storage_->channels.find<detail::Channel<T>>();
        return channel ? channel->pending(*storage_) : std::span<const T>{};
    }

    /// Adds `run(dt)` to every tick. Throws UsageError for a name in use, or a cycle, which it names. A `before` or
    /// `after` may name a system that is added later; the next tick throws if it still is not there.
    void add_system(SystemOptions options, std::function<void(Duration)> run);
    /// Adds a system that calls `run(dt, Entity, Components&...)` for each entity of a query.
    template <class... Components, class Run, class... Excluded>
    void add_entity_system(SystemOptions options, Run run, Without<Excluded...> excluded = {}) {
        add_system(std::move(options), [this, run = std::move(run), excluded](Duration dt) mutable {
            each<Components...>([&](Entity entity, Components&... parts) { run(dt, entity, parts...); }, excluded);
        });
    }

    /// Calls `observe` just before and after each run of a system, for a profiler. An End follows each Start, also when
    /// the system throws. It replaces any earlier one, and an empty function removes it. Not inside a tick.
    void observe_systems(std::function<void(std::string_view name, SystemEdge moment)> observe);

protected:
    explicit Store(std::uint64_t seed);
    ~Store();

private:
    friend class World;
    friend class detail::StoreCore;

    template <class T>
    using PoolOf = detail::Pool<std::remove_const_t<T>>;

    /// A pool that was never made is null, and has no component.
    template <class... Components, class Visit, class... Excluded>
    void visit_each(Visit& visit, std::tuple<Excluded*...> excluded) const {
        const std::tuple<PoolOf<Components>*...> pools{storage_->pools.find<PoolOf<Components>>()...};
        if ((!std::get<PoolOf<Components>*>(pools) || ...)) return;
        const detail::PoolBase* lead = nullptr;
        if constexpr (sizeof...(Components) > 0) lead = std::get<0>(pools);
        const auto visit_match = [&](Entity entity) {
            [[maybe_unused]] const auto is_in = [&](const auto* pool) { return pool && pool->contains(entity.index); };
            if (!(is_in(std::get<PoolOf<Components>*>(pools)) && ...) || (is_in(std::get<Excluded*>(excluded)) || ...))
                return;
            if constexpr ((!std::is_const_v<Components> || ...)) storage_->touch(entity.index);
            visit(entity, static_cast<Components&>(std::get<PoolOf<Components>*>(pools)->at(entity.index))...);
        };
        iterate(lead, std::cref(visit_match));
    }

    template <class T>
    [[nodiscard]] T* component(Entity entity) const {
        auto* pool = storage_->pools.find<PoolOf<T>>();
        return pool && contains(entity) ? pool->find(entity.index) : nullptr;
    }
    template <class T>
    [[nodiscard]] T& required_component(Entity entity) const {
        if (T* found = component<T>(entity)) return *found;
        throw_no_component(entity, typeid(T));
    }
    template <class T>
    [[nodiscard]] T& required_resource() const {
        if (T* found = storage_->resources.find<T>()) return *found;
        throw UsageError(std::string{"the world has no resource of the type "} + typeid(T).name());
    }
    [[noreturn]] void throw_no_component(Entity entity, const std::type_info& type) const;
    [[nodiscard]] std::uint32_t slot_to_write(Entity entity) const;
    [[nodiscard]] std::uint32_t slot_to_restructure(Entity entity) const;
    void iterate(const detail::PoolBase* lead, const std::function<void(Entity)>& visit) const;

    std::unique_ptr<detail::StoreCore> core_;
    detail::Storage* storage_;
};

}  // namespace tickwell
