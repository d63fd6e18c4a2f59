#pragma once

#include <optional>
#include <tickwell/actor.hpp>
#include <tickwell/assets.hpp>
#include <tickwell/clock.hpp>
#include <tickwell/combat.hpp>
#include <tickwell/damage.hpp>
#include <tickwell/effects.hpp>
#include <tickwell/network.hpp>
#include <tickwell/npc.hpp>
#include <tickwell/options.hpp>
#include <tickwell/save.hpp>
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
    /// Does what that many calls of `tick()` do, bit for bit, and jumps over the stretches in which nothing can happen.
    /// It returns how many have passed as soon as there are events to read, which are those of one tick or one jump.
    /// A jump has only the clock's TimeMessages, and one ActionReached for each action that an NPC repeats.
    ///
    /// If there is a `look`, it is called after each tick or jump with its length, reads the events, and returns
    /// whether to go on. Ticks cannot be jumped over while there is a viewer, a recording, or a host's system with no
    /// interval.
    std::uint64_t advance(std::uint64_t ticks, const std::function<bool(std::uint64_t ticks)>& look = {});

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
    /// For a hook: whether this Unload or Load is one half of a role change.
    [[nodiscard]] bool is_changing_role(Entity entity) const;
    /// Tells the NPCs in range that listen for it. They have two seconds to notice.
    void post(const Stimulus& stimulus);

    /// Adds a stage to the damage pipeline, after those added before it. Throws UsageError in edition 1.
    void add_damage_stage(DamageStage stage);

    [[nodiscard]] Stats stats(Entity entity) { return {stats_, entity}; }
    /// Empty if the handle is dead.
    [[nodiscard]] std::optional<Stats> try_stats(Entity entity) {
        return contains(entity) ? std::optional{stats(entity)} : std::nullopt;
    }
    [[nodiscard]] Actor actor(Entity entity) { return {stats_, entity}; }
    [[nodiscard]] Gear gear(Entity entity) { return {*this, entity}; }
    [[nodiscard]] Effects effects(Entity entity) { return {*this, entity}; }
    [[nodiscard]] Combat combat(Entity entity) { return {*this, entity}; }
    [[nodiscard]] Npc npc(Entity entity) { return {*this, entity}; }
    [[nodiscard]] Tracker tracker() { return Tracker{*this}; }
    [[nodiscard]] Clock clock() { return Clock{*this}; }

    // A const world gives const views. Keep one in a `const auto`, since a copy can write.
    // NOLINTBEGIN(readability-const-return-type)
    [[nodiscard]] const Stats stats(Entity entity) const { return {stats_, entity}; }
    [[nodiscard]] std::optional<const Stats> try_stats(Entity entity) const {
        return const_cast<World*>(this)->try_stats(entity);
    }
    [[nodiscard]] const Actor actor(Entity entity) const { return {stats_, entity}; }
    [[nodiscard]] const Gear gear(Entity entity) const { return const_cast<World*>(this)->gear(entity); }
    [[nodiscard]] const Effects effects(Entity entity) const { return const_cast<World*>(this)->effects(entity); }
    [[nodiscard]] const Combat combat(Entity entity) const { return const_cast<World*>(this)->combat(entity); }
    [[nodiscard]] const Npc npc(Entity entity) const { return const_cast<World*>(this)->npc(entity); }
    [[nodiscard]] const Clock clock() const { return const_cast<World*>(this)->clock(); }
    // NOLINTEND(readability-const-return-type)

    /// Calls `visit(index)` for each index of `entities`, in order, while it fetches from memory what calls on `stat`
    /// of the next few will need (for Health: `damage` too). It does what a plain loop does, and in a large world does
    /// it faster.
    template <class Visit>
    void batch(std::span<const Entity> entities, StatId stat, Visit&& visit) const {
        constexpr std::size_t lead = 6;
        for (std::size_t index = 0, fetched = 0; index < entities.size(); ++index) {
            for (; fetched < entities.size() && fetched < index + lead; ++fetched) fetch(entities[fetched], stat);
            visit(index);
        }
    }
    /// After `restore` or `reload` these may not be the ones that were given.
    [[nodiscard]] Assets assets() const;
    /// The index that a stat has in this world now. That of other assets may name another stat here.
    Result<StatId> find_stat(std::string_view id) const { return assets().find_stat(id); }
    [[nodiscard]] int edition() const;

    /// These may be called in a system and in a remove hook too, but not in a query or another hook.
    [[nodiscard]] Bytes save_entity(Entity entity) const;
    [[nodiscard]] Bytes save_entity(const Holder& holder) const;
    /// Several entities, with what they have to do with each other: targets, attacks, and the sources of effects.
    [[nodiscard]] Bytes save_party(std::span<const Entity> entities) const;

    /// The hook runs after `restore`, `restore_entity` and `restore_party`, with the loaded entities that they have
    /// brought. All of those are there by then, so this is where a component turns UUIDs back into handles.
    void on_restore(std::function<void(std::span<const Entity>)> hook);

    // The calls from here on throw UsageError inside a tick, query or hook. One that fails has changed nothing.

    /// All of the world's state and the events that wait for its next tick, the same on every platform.
    [[nodiscard]] Bytes snapshot() const;
    /// Of that state, which leaves out those events, and components that have no codec.
    [[nodiscard]] std::uint64_t hash() const;
    /// Replaces the world with the saved one, which goes on bit for bit: its handles, options and stat indices too.
    /// So drop older handles and holders. No add or remove hook runs, and components without a codec are gone; a
    /// resource that the save lacks keeps its value. Add codecs and systems first. Returns a warning for each thing
    /// that the packs no longer have, whose data is kept until they do.
    ///
    /// The warning `stat-order` says that an index has changed. Look StatIds up again with `find_stat`, or prevent it
    /// with LoadOptions::stat_order.
    Result<std::vector<Diagnostic>> restore(std::string_view bytes);
    /// The entities that were unloaded when the restored world was saved. The world holds them until this is called.
    [[nodiscard]] std::vector<Holder> take_unloaded() { return std::exchange(unloaded_, {}); }

    /// Adds an entity that any world saved, with reason Load. Fails if its UUID is kept, and is in use here. An NPC
    /// keeps only those targets that are here already. If a hook throws, the entity is removed again, with the remove
    /// hooks, and its handle stays dead.
    Result<RestoredEntity> restore_entity(std::string_view bytes, UuidPolicy policy = UuidPolicy::Keep);
    /// The same for all of a party, or for none. With fresh UUIDs they still refer to each other, and in the hooks
    /// `find` gives each member for its saved UUID too.
    Result<RestoredParty> restore_party(std::string_view bytes, UuidPolicy policy = UuidPolicy::Keep);
    /// Takes UUIDs and randomness from another seed from now on, and leaves the entities that are here their UUIDs. A
    /// save brings its seed along, so call this in each world that starts from one template.
    void reseed(std::uint64_t seed);

    /// Goes on with other assets. Handles, views and StatIds stay valid; values are kept, and clamped. Fails if an
    /// asset that loaded before is now broken, or the world's config is gone. Returns warnings as `restore` does:
    /// `stat-order` if `fresh` numbers the stats in another way than this world does.
    Result<std::vector<Diagnostic>> reload(const Assets& fresh);

    /// From now on, notes each call that the host makes from outside a tick, with checkpoints and hashes, for a Replay.
    /// Throws UsageError if it is recording already; the other two do if it is not.
    void start_recording(const RecordOptions& options = {});
    /// What has piled up since the last call. The pieces, one after another, are the recording.
    [[nodiscard]] Bytes take_recording();
    /// The last piece.
    [[nodiscard]] Bytes stop_recording();

    /// Has saves include this type, under a name that must stay the same for good.
    template <class Component>
    void add_component_codec(const std::string& name, Codec<Component> codec) {
        const auto pool = [storage = storage_]() -> auto& { return storage->pools.obtain<detail::Pool<Component>>(); };
        add_codec(detail::CodecKind::Component, name,
                  detail::erase_type(
                      std::move(codec), [pool](std::uint32_t slot) { return pool().find(slot); },
                      [pool](std::uint32_t slot, Component value) { pool().put(slot, std::move(value)); },
                      [pool](std::uint32_t slot) { pool().erase(slot); }));
    }
    template <class Resource>
    void add_resource_codec(const std::string& name, Codec<Resource> codec) {
        add_codec(detail::CodecKind::Resource, name,
                  detail::erase_type(
                      std::move(codec), [this](std::uint32_t /*slot*/) { return storage_->resources.find<Resource>(); },
                      [this](std::uint32_t /*slot*/, Resource value) { put_resource(std::move(value)); }));
    }
    /// Likewise for the events that wait for the next tick. Without a codec they are lost, and `restore` warns of that.
    template <class Event>
    void add_event_codec(const std::string& name, Codec<Event> codec) {
        auto& channel = storage_->channels.obtain<detail::Channel<Event>>();
        const detail::TickState& state = *storage_;
        const auto find = [&](std::uint32_t index) {
            const std::span<const Event> pending = channel.pending(state);
            return index < pending.size() ? &pending[index] : nullptr;
        };
        const auto put = [&](std::uint32_t /*index*/, Event event) {
            channel.destination(state).push_back(std::move(event));
        };
        const auto erase = [&](std::uint32_t /*index*/) { channel.destination(state).clear(); };
        add_codec(detail::CodecKind::Event, name, detail::erase_type(std::move(codec), find, put, erase));
    }

private:
    void drop_retired_assets();
    void run_tick(Duration length);
    void fetch(Entity entity, StatId stat) const;
    void on_strip(std::function<void(std::uint32_t slot)> strip);
    void add_codec(detail::CodecKind kind, const std::string& name, const detail::ErasedCodec& codec);

    detail::ModuleCell *time_, *stats_, *npcs_, *tracker_;
    /// Assets that a reload replaced, and at which tick. Events may still point into them.
    std::vector<std::pair<std::uint64_t, Assets>> retired_;
    std::vector<Holder> unloaded_;
};

}  // namespace tickwell
