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
    const auto add = [&](std::string_view name, std::string_view help, std::uint64_t value) {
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
    return lines;
}

}  // namespace tickwell::app
