#pragma once

#include "cluster/gate.hpp"
#include "cluster/succession.hpp"

namespace tickwell::app {

/// All that a node has while it owns its world. Ending one may wait for the database, so that is not done on the tick's
/// thread.
class Reign {
public:
    /// A world that is ready to be served.
    struct Start {
        Term term;
        std::unique_ptr<Lease> lease;
        std::unique_ptr<DatabaseCheckpoints> store;
        Succession::Inheritance inheritance;
    };

    Reign(Start start, const NodeSettings& settings, Session& session, Residents& residents, Metrics& metrics);

    [[nodiscard]] const Lease& lease() const { return *lease_; }
    [[nodiscard]] Doorkeeper& doorkeeper() { return gate_; }

    /// As Session::send_away.
    Result<> send_away(Entity entity, const std::string& name, const std::string& world);
    /// Takes what the courier has brought, and starts a checkpoint if one is due.
    void between_ticks();
    /// Writes a last checkpoint, trying for as long as the lease holds. Returns whether it could.
    bool save_at_last();
    void release() { lease_->release(); }

private:
    void take_news(std::size_t most);

    Term term_;
    Residents& residents_;
    NodeMetrics& metrics_;
    const Terminal& log_;
    std::unique_ptr<Lease> lease_;
    std::unique_ptr<DatabaseCheckpoints> store_;
    Checkpoints checkpoints_;
    Courier courier_;
    Gate gate_;
};

}  // namespace tickwell::app
