#pragma once

#include <array>
#include <chrono>
#include <cstdint>
#include <map>
#include <optional>
#include <string>

namespace tickwell::app {

/// Those of a server that has a database.
struct NodeMetrics {
    bool is_owner = false;
    /// Of its present or last term.
    std::int64_t epoch = 0;
    double lease_seconds = 0;
    std::uint64_t departures = 0, arrivals = 0;
    std::size_t unconfirmed_departures = 0, stuck_arrivals = 0;
};

class Metrics {
public:
    void add_tick(double seconds);
    /// In Prometheus's text format.
    [[nodiscard]] std::string text(std::size_t entities, std::size_t clients) const;

    std::uint64_t skipped_ticks = 0, sent_bytes = 0, received_bytes = 0, checkpoints = 0, failed_checkpoints = 0;
    std::uint64_t forgotten_players = 0;
    /// When the snapshot of the newest checkpoint was taken.
    std::optional<std::chrono::steady_clock::time_point> last_checkpoint;
    std::optional<NodeMetrics> node;
    /// By reason.
    std::map<std::string, std::uint64_t> dropped_clients;

private:
    /// The quantiles are of the last minute's ticks, at the usual rate.
    std::array<double, 1800> recent_{};
    std::uint64_t ticks_ = 0;
    double total_seconds_ = 0;
};

}  // namespace tickwell::app
