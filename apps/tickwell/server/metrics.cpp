#include "server/metrics.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <vector>

namespace tickwell::app {

void Metrics::add_tick(double seconds) {
    recent_.at(ticks_++ % recent_.size()) = seconds;
    total_seconds_ += seconds;
}

std::string Metrics::text(std::size_t entities, std::size_t clients) const {
    std::string lines;
    const auto declare = [&](std::string_view name, std::string_view type, std::string_view help) {
        lines += fmt::format("# HELP tickwell_{0} {1}\n# TYPE tickwell_{0} {2}\n", name, help, type);
    };
    const auto add = [&](std::string_view name, std::string_view help, auto value) {
        declare(name, name.ends_with("_total") ? "counter" : "gauge", help);
        lines += fmt::format("tickwell_{} {}\n", name, value);
    };
    std::vector<double> sorted{recent_.begin(), recent_.begin() + std::clamp<std::uint64_t>(ticks_, 1, recent_.size())};
    std::ranges::sort(sorted);
    declare("tick_seconds", "summary", "The work of a tick: systems, repeated commands and packets.");
    for (const double quantile : {0.5, 0.99, 1.0})
        lines += fmt::format("tickwell_tick_seconds{{quantile=\"{}\"}} {}\n", quantile,
                             sorted[static_cast<std::size_t>(quantile * static_cast<double>(sorted.size() - 1))]);
    lines += fmt::format("tickwell_tick_seconds_sum {}\ntickwell_tick_seconds_count {}\n", total_seconds_, ticks_);
    add("skipped_ticks_total", "Ticks that were given up after falling behind.", skipped_ticks);
    add("entities", "Entities in the world.", entities);
    add("clients", "Connected players.", clients);
    add("sent_bytes_total", "Bytes of packets handed to clients' queues.", sent_bytes);
    add("received_bytes_total", "Bytes of messages from clients.", received_bytes);
    add("checkpoints_total", "Checkpoints that were written.", checkpoints);
    add("failed_checkpoints_total", "Checkpoints that could not be written.", failed_checkpoints);
    add("forgotten_players_total", "Passers-by whose places went to newcomers.", forgotten_players);
    declare("dropped_clients_total", "counter", "Clients that were dropped.");
    for (const auto& [reason, count] : dropped_clients)
        lines += fmt::format("tickwell_dropped_clients_total{{reason=\"{}\"}} {}\n", reason, count);
    if (last_checkpoint)
        add("checkpoint_age_seconds", "How much a crash would lose.",
            std::chrono::duration<double>{std::chrono::steady_clock::now() - *last_checkpoint}.count());
    if (!node) return lines;

    declare("role", "gauge", "1 for the role that this node has.");
    lines += fmt::format("tickwell_role{{role=\"owner\"}} {:d}\ntickwell_role{{role=\"standby\"}} {:d}\n",
                         node->is_owner, !node->is_owner);
    add("epoch", "The epoch in which this node owns its world, or last did.", node->epoch);
    add("lease_seconds", "How long it may go on without renewing its lease.", node->lease_seconds);
    declare("moves_total", "counter", "Entities that have travelled.");
    lines += fmt::format("tickwell_moves_total{{direction=\"out\"}} {}\ntickwell_moves_total{{direction=\"in\"}} {}\n",
                         node->departures, node->arrivals);
    add("unconfirmed_moves", "Entities that are frozen until their move is committed.", node->unconfirmed_departures);
    add("stuck_arrivals", "Entities that cannot be restored here, and wait in their rows.", node->stuck_arrivals);
    return lines;
}

}  // namespace tickwell::app
