// A world's side of travel. It never waits for the database: rows come in and go out as values.
#pragma once

#include "cluster/ledger.hpp"
#include "server/chronicle.hpp"
#include "storage/checkpoint_store.hpp"

namespace tickwell::app {

/// It outlasts a term, since a node that has lost its lease keeps its world in case nobody else takes over.
class Residents {
public:
    Residents(Session& session, Chronicle& chronicle, std::string world);

    /// Replaces the world. If that fails, the node cannot go on.
    Result<> restore(std::string_view snapshot);
    /// Of every entity that is here, loaded or not.
    [[nodiscard]] std::vector<Uuid> uuids();
    /// Before a term begins. It drops each entity whose row is elsewhere, gone or newer, and thaws the frozen ones that
    /// are left. Returns the moves that the world then holds.
    std::map<Uuid, std::int64_t> test_against(const std::vector<Traveller>& rows);

    /// Saves and unloads it, and returns what its row must become.
    Traveller freeze(Entity entity, const std::string& local_name, const std::string& destination);
    /// Forgets it if its move has happened, and else thaws it.
    void settle(const Traveller& move, bool has_happened);
    /// Returns false if it cannot be restored. It is then reported, and tried again whenever the packs are reloaded.
    bool receive(Traveller arrival);
    void retry_stuck_arrivals();

    /// With the travellers that have been despawned since the last.
    NewCheckpoint checkpoint();
    void forget_despawned(const NewCheckpoint& written);

    [[nodiscard]] Ledger& ledger() { return session_.world().resource<Ledger>(); }
    /// The holders of those that are frozen, and of any that were unloaded in an imported save.
    [[nodiscard]] std::map<Uuid, Holder>& unloaded() { return unloaded_; }
    /// Why that arrival cannot be restored. Null if it is not stuck.
    [[nodiscard]] const Diagnostic* why_stuck(Uuid uuid) const;
    [[nodiscard]] std::size_t stuck_arrivals() const { return stuck_.size(); }

private:
    struct Stuck {
        Traveller row;
        Diagnostic cause;
    };

    void take_unloaded();
    void thaw(Uuid uuid);
    void remove(Uuid uuid);
    Result<> add_entity(const Traveller& arrival);
    void give_name(Uuid uuid, Ledger::Entry& entry);
    void warn(const std::string& message);
    void report_stuck();

    Session& session_;
    Chronicle& chronicle_;
    std::string world_;
    std::map<Uuid, Holder> unloaded_;
    std::map<Uuid, Stuck> stuck_;
    std::uint64_t stuck_in_epoch_ = 0;
    /// After `NAME-2` they are numbered from this, so that the thousandth does not try a thousand names.
    std::uint64_t last_namesake_ = 2;
    bool stuck_have_changed_ = false;
};

}  // namespace tickwell::app
