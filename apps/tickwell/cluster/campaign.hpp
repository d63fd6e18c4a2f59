#pragma once

#include "cluster/reign.hpp"

namespace tickwell::app {

/// A standby's work, on a thread of its own: it waits for the lease, and then makes the world ready. Until it has been
/// won or destroyed, nobody else may touch the session.
class Campaign {
public:
    /// `address` is where clients reach this node. It first ends the reign that has been lost, if there is one.
    Campaign(const NodeSettings& settings, std::string address, Succession& succession, std::unique_ptr<Reign> lost);
    Campaign(const Campaign&) = delete;
    Campaign& operator=(const Campaign&) = delete;
    /// It gives back a lease that it has won and not handed over.
    ~Campaign();

    /// Throws Refusal if this node can never serve the world, as when its checkpoint is damaged.
    std::optional<Reign::Start> take_victory();
    /// For people. Empty until it has found that it must wait.
    [[nodiscard]] std::string why_waiting() const;

private:
    std::optional<Reign::Start> run();
    Reign::Start take_over(const Term& term);
    void set_why_waiting(const std::string& cause);

    const NodeSettings& settings_;
    std::string address_;
    Succession& succession_;
    mutable std::mutex mutex_;
    std::string why_waiting_;
    std::stop_source stop_;
    std::future<std::optional<Reign::Start>> outcome_;
};

}  // namespace tickwell::app
