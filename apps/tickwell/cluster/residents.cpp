#include "cluster/residents.hpp"

#include <fmt/format.h>

namespace tickwell::app {

Residents::Residents(Session& session, Chronicle& chronicle, std::string world)
    : session_(session), chronicle_(chronicle), world_(std::move(world)) {
    Ledger::install(session.world());
    take_unloaded();
}

void Residents::warn(const std::string& message) {
    session_.tell(&Listener::warned, Diagnostic{Severity::Warning, "travel", message});
}

void Residents::take_unloaded() {
    for (Holder& holder : session_.world().take_unloaded()) {
        const Uuid uuid = holder.uuid();
        unloaded_.emplace(uuid, std::move(holder));
    }
}

Result<> Residents::restore(std::string_view snapshot) {
    unloaded_.clear();
    Result<> restored = session_.restore(snapshot);
    take_unloaded();
    return restored;
}

std::vector<Uuid> Residents::uuids() {
    const World& world = session_.world();
    std::vector<Uuid> all;
    for (const Entity entity : world.entities()) all.push_back(world.uuid(entity));
    for (const auto& [uuid, holder] : unloaded_) all.push_back(uuid);
    return all;
}

void Residents::thaw(Uuid uuid) {
    session_.world().load(std::move(unloaded_.extract(uuid).mapped()));
    session_.cast().destinations.erase(uuid);
    Ledger::Entry& entry = ledger().entries.at(uuid);
    entry.is_leaving = false;
    chronicle_.note(entry.local_name, "could not leave, and is back");
    if (entry.move == 0) ledger().entries.erase(uuid);
}

void Residents::remove(Uuid uuid) {
    if (const auto entity = session_.world().find(uuid)) session_.world().despawn(*entity);
    unloaded_.erase(uuid);
    const auto entry = ledger().entries.extract(uuid);
    // The scenario's own entities keep their names, and their places in their groups, for when they come back.
    if (entry && entry.mapped().is_visitor && session_.cast().find(entry.mapped().local_name) == uuid)
        session_.cast().forget(entry.mapped().local_name);
}

std::map<Uuid, std::int64_t> Residents::test_against(const std::vector<Traveller>& rows) {
    std::map<Uuid, Ledger::Entry>& entries = ledger().entries;
    std::map<Uuid, std::int64_t> row_moves;
    for (const Traveller& row : rows) {
        const auto entry = entries.find(row.uuid);
        const std::int64_t known_move = entry == entries.end() ? 0 : entry->second.move;
        if (row.world == world_ && !row.is_gone && row.move <= known_move) {
            row_moves[row.uuid] = row.move;
            continue;
        }
        if (row.world != world_) session_.cast().destinations[row.uuid] = row.world;
        remove(row.uuid);
    }

    std::vector<Uuid> frozen;
    std::map<Uuid, std::int64_t> held;
    for (auto& [uuid, entry] : entries) {
        // A row is older than its entry, or missing, only if the database was put back to a backup. Counting on from
        // the row lets the entity travel again.
        if (entry.is_leaving || session_.world().find(uuid)) entry.move = row_moves[uuid];
        if (entry.is_leaving) frozen.push_back(uuid);
        held[uuid] = entry.move;
    }
    for (const Uuid uuid : frozen) thaw(uuid);
    if (!frozen.empty())
        warn(fmt::format("{} had not been committed, and did not happen", counted(frozen.size(), "move")));

    // The new term is handed those again.
    stuck_.clear();
    stuck_have_changed_ = true;
    return held;
}

Traveller Residents::freeze(Entity entity, const std::string& local_name, const std::string& destination) {
    World& world = session_.world();
    const Uuid uuid = world.uuid(entity);
    Bytes save = world.save_entity(entity);
    unloaded_.emplace(uuid, world.unload(entity));

    Ledger::Entry& entry = ledger().entries.try_emplace(uuid, Ledger::Entry{0, local_name, local_name}).first->second;
    entry.is_leaving = true;
    session_.cast().destinations[uuid] = destination;
    return {uuid, entry.move + 1, entry.name, destination, std::move(save)};
}

void Residents::settle(const Traveller& move, bool has_happened) {
    if (!has_happened) {
        warn(fmt::format("{} stays here, since the database no longer has its row or the world {}",
                         backquoted(move.name), move.world));
        return thaw(move.uuid);
    }
    chronicle_.note(ledger().entries.at(move.uuid).local_name, "left for " + move.world);
    remove(move.uuid);
}

Result<> Residents::add_entity(const Traveller& arrival) {
    World& world = session_.world();
    if (world.size() + unloaded_.size() >= max_entities)
        return tl::unexpected{Diagnostic{Severity::Error, "limit", "this world is full"}};
    if (arrival.save.empty()) {
        world.spawn_player(arrival.uuid);
        return {};
    }
    const Result<RestoredEntity> restored = world.restore_entity(arrival.save);
    if (!restored) return tl::unexpected{restored.error()};
    for (const Diagnostic& warning : restored->warnings)
        warn(fmt::format("{} has arrived, but {}", backquoted(arrival.name), warning.message));
    return {};
}

void Residents::give_name(Uuid uuid, Ledger::Entry& entry) {
    Cast& cast = session_.cast();
    const auto is_anothers = [&](const std::string& name) {
        const std::optional<Uuid> holder = cast.find(name);
        const auto group = cast.groups.find(name);
        const bool is_a_group = group != cast.groups.end() && group->second.numbered;
        return holder != uuid &&
               (is_a_group || (holder && (session_.world().find(*holder) || cast.destinations.contains(*holder))));
    };
    entry.local_name = entry.name;
    if (is_anothers(entry.local_name)) entry.local_name = entry.name + "-2";
    while (is_anothers(entry.local_name)) entry.local_name = fmt::format("{}-{}", entry.name, ++last_namesake_);
    if (entry.local_name != entry.name)
        warn(fmt::format("the name {} is in use here, so the one who has arrived is {} while it stays",
                         backquoted(entry.name), backquoted(entry.local_name)));

    cast.destinations.erase(uuid);
    entry.is_visitor = cast.find(entry.local_name) != uuid;
    if (!entry.is_visitor) return;
    cast.forget(entry.local_name);
    cast.groups[entry.local_name].members = {uuid};
}

bool Residents::receive(Traveller arrival) {
    const Uuid uuid = arrival.uuid;
    // A player who was despawned still has an entry.
    remove(uuid);
    if (const Result<> added = add_entity(arrival); !added) {
        Diagnostic cause{
            Severity::Warning, "travel",
            fmt::format("{} cannot arrive, and waits in its row: {}", backquoted(arrival.name), added.error().message)};
        session_.tell(&Listener::warned, cause);
        stuck_[uuid] = {std::move(arrival), std::move(cause)};
        stuck_in_epoch_ = session_.epoch();
        stuck_have_changed_ = true;
        return false;
    }

    Ledger::Entry entry{.move = arrival.move, .name = arrival.name, .is_player = !arrival.secret_hash.empty()};
    give_name(uuid, entry);
    if (!arrival.save.empty()) chronicle_.note(entry.local_name, "arrived");
    ledger().entries[uuid] = std::move(entry);
    return true;
}

void Residents::retry_stuck_arrivals() {
    if (!stuck_.empty() && stuck_in_epoch_ != session_.epoch()) {
        for (auto& [uuid, stuck] : std::exchange(stuck_, {})) receive(std::move(stuck.row));
        stuck_have_changed_ = true;
    }
    if (std::exchange(stuck_have_changed_, false)) report_stuck();
}

void Residents::report_stuck() {
    std::vector<Diagnostic> causes;
    causes.reserve(stuck_.size());
    for (const auto& [uuid, stuck] : stuck_) causes.push_back(stuck.cause);
    chronicle_.set_problems(Chronicle::Topic::Arrivals, std::move(causes));
}

const Diagnostic* Residents::why_stuck(Uuid uuid) const {
    const auto stuck = stuck_.find(uuid);
    return stuck == stuck_.end() ? nullptr : &stuck->second.cause;
}

NewCheckpoint Residents::checkpoint() {
    const World& world = session_.world();
    NewCheckpoint checkpoint{std::make_shared<const Bytes>(world.snapshot()), world.size()};
    for (const auto& [uuid, entry] : ledger().entries)
        if (!world.find(uuid) && !unloaded_.contains(uuid)) checkpoint.despawned.push_back({uuid, entry.move});
    return checkpoint;
}

void Residents::forget_despawned(const NewCheckpoint& written) {
    for (const Traveller& despawned : written.despawned) {
        // A player may have signed in again meanwhile.
        const auto entry = ledger().entries.find(despawned.uuid);
        if (entry != ledger().entries.end() && entry->second.move == despawned.move) remove(despawned.uuid);
    }
}

}  // namespace tickwell::app
