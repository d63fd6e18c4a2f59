#include <fmt/format.h>

#include <tickwell/store.hpp>

#include "ecs/store_core.hpp"

namespace tickwell {

using detail::StoreCore;

Holder::Holder(std::weak_ptr<StoreCore*> core, std::uint32_t slot, Uuid uuid)
    : core_(std::move(core)), slot_(slot), uuid_(uuid) {}

Holder& Holder::operator=(Holder&& other) noexcept {
    Holder taken{std::move(other)};
    std::swap(core_, taken.core_);
    std::swap(slot_, taken.slot_);
    std::swap(uuid_, taken.uuid_);
    return *this;
}

Holder::~Holder() {
    if (const auto claim = core_.lock())
        (*claim)->defer([core = *claim, slot = slot_, uuid = uuid_] { core->drop(slot, uuid); });
}

Store::Store(std::uint64_t seed) : core_(std::make_unique<StoreCore>(*this, seed)), storage_(&core_->storage) {}
Store::~Store() = default;

bool Store::contains(Entity entity) const { return core_->entities.contains(entity); }
std::size_t Store::size() const { return core_->entities.live_count(); }
Uuid Store::uuid(Entity entity) const { return core_->entities.uuid(core_->entities.slot_of(entity)); }

std::vector<Entity> Store::entities() const {
    std::vector<Entity> all;
    all.reserve(size());
    core_->entities.live().for_each([&](detail::Slot slot) { all.push_back(core_->entities.handle(slot)); });
    return all;
}

std::optional<Entity> Store::find(Uuid uuid) const {
    const auto slot = core_->entities.find(uuid);
    if (!slot || !core_->entities.live().test(*slot)) return std::nullopt;
    return core_->entities.handle(*slot);
}

void Store::despawn(Entity entity) {
    core_->require_below(StoreCore::Lock::Entities);
    const detail::Slot slot = core_->entities.slot_of(entity);
    if (core_->call_log) return core_->call_log->record(detail::CallCode::Despawn, slot, [&] { despawn(entity); });
    core_->remove(slot, RemoveReason::Remove);
    core_->release(entity.index);
    core_->flush();
}

Holder Store::unload(Entity entity) {
    core_->require_below(StoreCore::Lock::Entities);
    const detail::Slot slot = core_->entities.slot_of(entity);
    if (!core_->entities.can_unload(slot)) throw UsageError("this entity's slot has used up its generations");
    if (core_->call_log) {
        std::optional<Holder> holder;
        core_->call_log->record(detail::CallCode::Unload, slot, [&] { holder = unload(entity); });
        return std::move(holder).value();
    }
    core_->remove(slot, RemoveReason::Unload);
    Holder holder = core_->hold(slot);
    core_->flush();
    return holder;
}

Entity Store::load(Holder&& holder) {
    core_->require_below(StoreCore::Lock::Entities);
    const detail::Slot slot = core_->slot_of(holder);
    if (core_->call_log) {
        Entity loaded;
        core_->call_log->record(detail::CallCode::Load, slot, [&] { loaded = load(std::move(holder)); });
        return loaded;
    }
    Holder spent{std::move(holder)};
    spent.core_.reset();
    const Entity entity = core_->add(slot, AddReason::Load);
    core_->flush();
    return entity;
}

void Store::on_add(std::function<void(Entity, AddReason)> hook) { core_->add_hooks.push_back(std::move(hook)); }

void Store::on_remove(std::function<void(Entity, RemoveReason)> hook) {
    core_->remove_hooks.push_back(std::move(hook));
}

void Store::defer(std::function<void()> command) {
    core_->require_below(StoreCore::Lock::Everything);
    core_->defer(std::move(command));
}

void Store::defer(Entity entity, std::function<void(Entity)> command) {
    defer([this, entity, command = std::move(command)] {
        if (contains(entity)) command(entity);
    });
}

void Store::add_system(SystemOptions options, std::function<void(Duration)> run) {
    if (storage_->ticking) throw UsageError("cannot add a system inside a tick");
    if (!run) throw UsageError("a system needs a name and a function");
    std::string name = options.name;
    core_->schedule.add(std::move(options), [this, name = std::move(name), run = std::move(run)](Duration dt) {
        core_->run_host_system(name, run, dt);
    });
}

void Store::observe_systems(std::function<void(std::string_view, SystemEdge)> observe) {
    if (storage_->ticking) throw UsageError("cannot change the observer of systems inside a tick");
    core_->schedule.observer = std::move(observe);
}

void Store::throw_no_component(Entity entity, const std::type_info& type) const {
    throw UsageError(fmt::format("the entity {}v{} has no component of the type {}", core_->entities.slot_of(entity),
                                 entity.generation, type.name()));
}

std::uint32_t Store::slot_to_write(Entity entity) const { return core_->slot_to_write(entity); }

std::uint32_t Store::slot_to_restructure(Entity entity) const {
    core_->require_below(StoreCore::Lock::Components);
    return core_->entities.slot_of(entity);
}

void Store::iterate(const detail::PoolBase* lead, const std::function<void(Entity)>& visit) const {
    const auto visit_all = [&, &entities = core_->entities] {
        if (!lead) return entities.live().for_each([&](detail::Slot slot) { visit(entities.handle(slot)); });
        for (auto slot = lead->next(0); slot != detail::PoolBase::none; slot = lead->next(slot + 1))
            if (entities.live().test(slot)) visit(entities.handle(slot));
    };
    // Conditions run on several threads, and must not all write the lock.
    if (core_->is_locked(StoreCore::Lock::Everything)) return visit_all();
    {
        const auto locked = core_->lock(StoreCore::Lock::Components);
        visit_all();
    }
    core_->flush();
}

}  // namespace tickwell
