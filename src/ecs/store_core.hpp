#pragma once

#include <deque>
#include <functional>
#include <memory>
#include <tickwell/store.hpp>

#include "core/numbers.hpp"
#include "core/scoped.hpp"
#include "ecs/call_log.hpp"
#include "ecs/entity_table.hpp"
#include "ecs/schedule.hpp"

namespace tickwell::detail {

struct SectionEntry;

/// The state of one part of the rules, kept by slot.
class Module {
public:
    Module() = default;
    Module(const Module&) = delete;
    Module& operator=(const Module&) = delete;
    virtual ~Module() = default;

    /// Returns the slot's rows to their defaults, which is how the next entity in it finds them.
    virtual void release(Slot /*slot*/) {}
    /// The entity is unloaded, and its hooks have run; it is loaded again, and they have not.
    virtual void freeze(Slot /*slot*/) {}
    virtual void thaw(Slot /*slot*/) {}
    /// Adds its sections of a save.
    virtual void add_sections(std::vector<SectionEntry>& /*sections*/) {}

    /// For how many ticks of this length, up to `most`, its systems would only count the time, provided that all the
    /// others do the same. Too few is always safe.
    [[nodiscard]] virtual std::uint64_t quiet_ticks(Duration /*dt*/, std::uint64_t most) const { return most; }
    /// Does what that many quiet ticks would have done.
    virtual void skip(Duration /*dt*/, std::uint64_t /*ticks*/) {}
};

/// Where a module lives. Views and systems point here, so that the module can be built anew under them.
struct ModuleCell {
    StoreCore* core = nullptr;
    std::function<std::unique_ptr<Module>()> create;
    std::unique_ptr<Module> state;

    template <class T>
    [[nodiscard]] T& as() const {
        return static_cast<T&>(*state);
    }
};

/// What a Store is made of, and the calls that modules have beyond a host's.
class StoreCore {
    template <class T>
    struct CellOf : ModuleCell {};

public:
    /// What a host's code may not do at present. Each level includes those before it.
    enum class Lock : std::uint8_t { None, Entities, Components, Everything };

    StoreCore(Store& owner, std::uint64_t seed) : store(owner), entities(seed) {}
    static StoreCore& of(const Store& store) { return *store.core_; }

    template <class T>
    ModuleCell& install() {
        ModuleCell& cell = storage.resources.obtain<CellOf<T>>();
        cell.core = this;
        cell.create = [this] { return std::make_unique<T>(*this); };
        cell.state = cell.create();
        modules.push_back(&cell);
        if constexpr (!std::is_same_v<decltype(&T::freeze), decltype(&Module::freeze)>) freezers.push_back(&cell);
        return cell;
    }
    template <class T>
    [[nodiscard]] ModuleCell& cell() const {
        return *storage.resources.find<CellOf<T>>();
    }
    template <class T>
    [[nodiscard]] T& module() const {
        return cell<T>().template as<T>();
    }
    /// Adds a module's member function as a system that follows the one added last.
    template <class T>
    void add_step(const char* name, void (T::*step)(Duration)) {
        SystemOptions options{.name = name};
        if (!schedule.systems().empty()) options.after = {schedule.systems().back().options.name};
        schedule.add(std::move(options),
                     [&module = cell<T>(), step](Duration dt) { (module.template as<T>().*step)(dt); });
        schedule.systems().back().is_built_in = true;
    }
    template <class T>
    Channel<T>& channel() {
        return storage.channels.obtain<Channel<T>>();
    }
    template <class T>
    Pool<T>& pool() {
        return storage.pools.obtain<Pool<T>>();
    }
    /// Where an event goes that is emitted now.
    template <class T>
    [[nodiscard]] std::vector<T>& destination(Channel<T>& channel) const {
        return channel.destination(storage);
    }
    /// Store::emit without the search for the channel.
    template <class T>
    void emit(Channel<T>& channel, T event) const {
        destination(channel).push_back(std::move(event));
    }
    void warn(Slot slot, Diagnostic diagnostic);

    /// The slot of an entity that is about to be written to.
    [[nodiscard]] Slot slot_to_write(Entity entity) const {
        require_below(Lock::Everything);
        return entities.slot_of(entity);
    }
    [[nodiscard]] bool is_locked(Lock level) const { return lock_ >= level; }
    void require_below(Lock level) const {
        if (is_locked(level)) [[unlikely]]
            throw_locked();
    }
    void require_between_ticks(const char* action) const;
    void run_host_system(std::string_view name, const std::function<void(Duration)>& run, Duration dt);
    Scoped<Lock> lock(Lock level) { return {lock_, std::max(lock_, level)}; }
    /// Runs deferred commands, unless something is still locked.
    void flush() {
        if (!commands_.empty()) run_commands();
    }
    void defer(std::function<void()> command);

    /// Takes a slot, lets `set_up` fill its rows, and adds it.
    template <class SetUp>
    Entity spawn(std::optional<Uuid> uuid, SetUp&& set_up) {
        require_below(Lock::Entities);
        const Slot slot = entities.allocate(uuid);
        set_up(slot);
        const Entity entity = add(slot, AddReason::Spawn);
        flush();
        return entity;
    }
    /// The halves of loading and unloading. They run hooks, and leave deferred commands for `flush`.
    Entity add(Slot slot, AddReason reason);
    void remove(Slot slot, RemoveReason reason);
    /// Adds unloaded entities, which may refer to each other, and runs the restore hooks. If anything throws, they are
    /// all destroyed.
    std::vector<Entity> add_restored(std::span<const Slot> slots);
    void run_restore_hooks(std::span<const Entity> restored);
    /// Destroys an unloaded entity.
    void release(Slot slot);
    /// The same for a Holder, unless a replay has loaded its entity behind its back.
    void drop(Slot slot, Uuid uuid);
    Holder hold(Slot slot) { return {claim_, slot, entities.uuid(slot)}; }

    /// Throws UsageError unless it is a claim on one of this world's.
    [[nodiscard]] Slot slot_of(const Holder& holder) const;
    /// Throws UsageError while a step, a turn or a query may have left an entity half changed.
    void require_whole_entities() const;

    void tick(Duration dt);
    /// Jumps over as many of the next `most` ticks as are quiet, and returns how many those were.
    std::uint64_t skip_quiet_ticks(Duration dt, std::uint64_t most);
    /// Whether the last tick or jump has left any event.
    [[nodiscard]] bool has_events() const;

    /// Drops every entity, component, holder, event and deferred command, with no hook.
    void replace_entities(EntityTable table);
    /// Builds every module anew, with no rows, from the resources as they are now.
    void recreate_modules();

    Store& store;
    EntityTable entities;
    Storage storage;
    Schedule schedule;
    std::vector<ModuleCell*> modules;
    /// Those with a `freeze` of their own. Asking all would slow every role change.
    std::vector<ModuleCell*> freezers;
    /// Whether NPCs sleep and blocks go sparse. Tests turn it off, and compare with the plain path.
    bool takes_shortcuts = true;
    /// The log is null inside a call that it has noted.
    bool is_recording = false;
    CallLog* call_log = nullptr;
    // Deques, because a hook may add a hook.
    std::deque<std::function<void(Entity, AddReason)>> add_hooks;
    std::deque<std::function<void(Entity, RemoveReason)>> remove_hooks;
    std::deque<std::function<void(std::span<const Entity>)>> restore_hooks;

private:
    [[noreturn]] void throw_locked() const;
    void run_commands();
    void thaw(Slot slot) const;
    void run_add_hooks(Slot slot, AddReason reason);
    void take_back(Entity entity, bool hooks_have_run);

    Lock lock_ = Lock::None;
    bool flushing_ = false, removing_ = false;
    std::vector<std::function<void()>> commands_;
    std::size_t next_command_ = 0;
    // Last, so that holders inside components and commands find it gone when the store is destroyed.
    std::shared_ptr<StoreCore*> claim_ = std::make_shared<StoreCore*>(this);
};

/// While this lasts, calls and writes to components are not recorded.
class [[nodiscard]] OffTheRecord {
public:
    explicit OffTheRecord(StoreCore& core) : log_(core.call_log, nullptr), touched_(core.storage.touched, nullptr) {}

private:
    Scoped<CallLog*> log_;
    Scoped<std::vector<std::uint32_t>*> touched_;
};

/// The module behind a view that is about to write.
template <class M>
M& to_write(const ModuleCell* cell) {
    M& module = cell->as<M>();
    module.core.require_below(StoreCore::Lock::Everything);
    return module;
}

}  // namespace tickwell::detail
