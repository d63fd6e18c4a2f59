#include "ecs/store_core.hpp"

#include <fmt/format.h>

namespace tickwell::detail {

void StoreCore::throw_locked() const {
    if (lock_ == Lock::Everything) throw UsageError("a condition or modifier must not change the world");
    throw UsageError("a structural change inside a query, hook, interaction or action: use defer");
}

void StoreCore::require_between_ticks(const char* action) const {
    if (storage.ticking || lock_ != Lock::None)
        throw UsageError(fmt::format("cannot {} inside a tick, query or hook", action));
}

void StoreCore::warn(Slot slot, Diagnostic diagnostic) {
    diagnostic.severity = Severity::Warning;
    store.emit(Warning{entities.handle(slot), std::move(diagnostic)});
}

void StoreCore::defer(std::function<void()> command) {
    // What a recorded call defers is a part of that call, whenever it comes to run.
    if (is_recording && !call_log)
        commands_.emplace_back([this, command = std::move(command)] {
            const OffTheRecord unnoted{*this};
            command();
        });
    else
        commands_.push_back(std::move(command));
    flush();
}

void StoreCore::run_commands() {
    if (lock_ != Lock::None || flushing_) return;
    const Scoped flushing{flushing_, true};
    // The position is a member so that the commands behind one that throws still run, and none runs twice.
    while (next_command_ < commands_.size()) std::exchange(commands_[next_command_++], nullptr)();
    commands_.clear();
    next_command_ = 0;
}

Slot StoreCore::slot_of(const Holder& holder) const {
    if (const auto claim = holder.core_.lock(); !claim || *claim != this)
        throw UsageError("the holder is empty, or belongs to another world");
    if (entities.live().test(holder.slot_) || entities.find(holder.uuid_) != holder.slot_)
        throw UsageError("a replay has loaded or dropped this holder's entity");
    return holder.slot_;
}

void StoreCore::require_whole_entities() const {
    if (lock_ != Lock::None && (!removing_ || lock_ == Lock::Everything))
        throw UsageError("cannot save an entity inside a query, an add hook, an interaction or an action: use defer");
}

void StoreCore::thaw(Slot slot) const {
    for (const ModuleCell* cell : freezers) cell->state->thaw(slot);
}

void StoreCore::run_add_hooks(Slot slot, AddReason reason) {
    const auto locked = lock(Lock::Entities);
    // NOLINTNEXTLINE(modernize-loop-convert): a hook may add a hook
    for (std::size_t index = 0, count = add_hooks.size(); index < count; ++index)
        add_hooks[index](entities.handle(slot), reason);
}

void StoreCore::run_restore_hooks(std::span<const Entity> restored) {
    const auto locked = lock(Lock::Entities);
    // NOLINTNEXTLINE(modernize-loop-convert): a hook may add a hook
    for (std::size_t index = 0, count = restore_hooks.size(); index < count; ++index) restore_hooks[index](restored);
}

Entity StoreCore::add(Slot slot, AddReason reason) {
    entities.activate(slot);
    if (reason == AddReason::Load) thaw(slot);
    run_add_hooks(slot, reason);
    return entities.handle(slot);
}

std::vector<Entity> StoreCore::add_restored(std::span<const Slot> slots) {
    std::vector<Entity> added;
    for (const Slot slot : slots) {
        entities.activate(slot);
        added.push_back(entities.handle(slot));
    }
    for (const Slot slot : slots) thaw(slot);
    const std::size_t earlier_commands = commands_.size();
    std::size_t greeted = 0;
    try {
        while (greeted < slots.size()) run_add_hooks(slots[greeted++], AddReason::Load);
        run_restore_hooks(added);
        entities.forget_aliases();
        flush();
    } catch (...) {
        entities.forget_aliases();
        // What the hooks have deferred would otherwise be done twice after a retry.
        commands_.resize(std::min(commands_.size(), std::max(earlier_commands, next_command_)));
        for (std::size_t index = 0; index < added.size(); ++index) take_back(added[index], index < greeted);
        throw;
    }
    return added;
}

void StoreCore::take_back(Entity entity, bool hooks_have_run) {
    if (!entities.contains(entity)) return;
    try {
        if (hooks_have_run) remove(entity.index, RemoveReason::Remove);
    } catch (...) {  // NOLINT(bugprone-empty-catch): the first exception is the one that the host gets
    }
    if (entities.contains(entity)) entities.deactivate(entity.index);
    release(entity.index);
}

void StoreCore::remove(Slot slot, RemoveReason reason) {
    const Scoped removing{removing_, true};
    const auto locked = lock(Lock::Entities);
    // NOLINTNEXTLINE(modernize-loop-convert): a hook may add a hook
    for (std::size_t index = 0, count = remove_hooks.size(); index < count; ++index)
        remove_hooks[index](entities.handle(slot), reason);
    if (reason == RemoveReason::Unload)
        for (const ModuleCell* cell : freezers) cell->state->freeze(slot);
    entities.deactivate(slot);
}

void StoreCore::release(Slot slot) {
    // A component's destructor may drop a Holder, whose release then has to wait.
    const auto locked = lock(Lock::Components);
    for (const auto& pool : storage.pools) pool.object->erase(slot);
    for (const ModuleCell* cell : modules) cell->state->release(slot);
    entities.free(slot);
}

void StoreCore::drop(Slot slot, Uuid uuid) {
    if (entities.live().test(slot) || entities.find(uuid) != slot) return;
    if (call_log) return call_log->record(CallCode::Drop, slot, [&] { release(slot); });
    release(slot);
}

void StoreCore::replace_entities(EntityTable table) {
    claim_ = std::make_shared<StoreCore*>(this);
    // Up to there they have run, and one of them may be what has called this.
    commands_.resize(next_command_);
    storage.pools = {};
    for (const auto& channel : storage.channels) channel.object->clear();
    entities = std::move(table);
}

void StoreCore::recreate_modules() {
    for (ModuleCell* cell : modules) cell->state = cell->create();
}

void StoreCore::run_host_system(std::string_view name, const std::function<void(Duration)>& run, Duration dt) {
    const Scoped running{storage.system, name};
    const auto end_loans = [&] {
        for (const auto& channel : storage.channels) channel.object->end_loan(name);
    };
    try {
        run(dt);
    } catch (...) {
        end_loans();
        throw;
    }
    end_loans();
}

void StoreCore::tick(Duration dt) {
    require_between_ticks("tick");
    schedule.require_complete();
    flush();
    for (const auto& channel : storage.channels) channel.object->begin_tick();
    const Scoped ticking{storage.ticking, true};
    schedule.run(dt);
}

std::uint64_t StoreCore::skip_quiet_ticks(Duration dt, std::uint64_t most) {
    // What was emitted between ticks belongs to the next tick alone.
    const auto has_upcoming = [this](const auto& channel) { return channel.object->pending_count(storage) > 0; };
    std::uint64_t ticks = schedule.quiet_ticks(dt, most);
    // The later modules are the likelier to be busy.
    for (auto cell = modules.rbegin(); cell != modules.rend() && ticks > 0; ++cell)
        ticks = (*cell)->state->quiet_ticks(dt, ticks);
    if (ticks == 0 || std::ranges::any_of(storage.channels, has_upcoming)) return 0;

    for (const auto& channel : storage.channels) channel.object->begin_tick();
    const Scoped ticking{storage.ticking, true};
    for (const ModuleCell* cell : modules) cell->state->skip(dt, ticks);
    schedule.skip(dt, ticks);
    return ticks;
}

bool StoreCore::has_events() const {
    return std::ranges::any_of(storage.channels, [](const auto& channel) { return channel.object->has_current(); });
}

}  // namespace tickwell::detail
