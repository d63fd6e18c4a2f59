#include "cli/profile.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/table.hpp"
#include "system/workbench.hpp"

namespace tickwell::app {

void Profile::observe(Store& world) {
    world.observe_systems([this](std::string_view name, SystemEdge moment) {
        const Stopwatch::time_point now = Stopwatch::now();
        if (moment == SystemEdge::Start) {
            started_ = now;
            return;
        }
        auto system = systems_.find(name);
        if (system == systems_.end()) system = systems_.emplace(name, Tally{}).first;
        ++system->second.runs;
        system->second.time += now - started_;
    });
}

std::string Profile::table(Stopwatch::duration whole, std::uint64_t ticks) const {
    using Milliseconds = std::chrono::duration<double, std::milli>;
    std::vector<Row> rows{{"system", "runs", "ms", "share"}};
    const auto add_row = [&](const std::string& name, const std::string& runs, Milliseconds time) {
        rows.push_back({name, runs, fmt::format("{:.3f}", time.count()), fmt::format("{:.1f}%", 100 * time / whole)});
    };

    std::vector<std::pair<std::string, Tally>> slowest_first{systems_.begin(), systems_.end()};
    std::ranges::sort(slowest_first, std::greater{}, [](const auto& system) { return system.second.time; });
    Stopwatch::duration rest = whole;
    for (const auto& [name, tally] : slowest_first) {
        add_row(name, std::to_string(tally.runs), tally.time);
        rest -= tally.time;
    }
    add_row("(loading, commands and recording)", "", rest);
    const auto clock = systems_.find(systems::time);
    const std::uint64_t jumped = ticks - std::min(ticks, clock == systems_.end() ? 0 : clock->second.runs);
    const std::string note = fmt::format("  No system ran in {} of the world's {}, since nothing could happen.\n",
                                         jumped, counted(ticks, "tick"));
    return format_table(rows, "<>>>") + (jumped > 0 ? note : "");
}

}  // namespace tickwell::app
