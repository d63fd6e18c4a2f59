#include "ecs/schedule.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "core/text.hpp"
#include "core/ticks.hpp"

namespace tickwell::detail {

std::optional<std::size_t> Schedule::find(const std::string& name) const {
    for (std::size_t index = 0; index < systems_.size(); ++index)
        if (systems_[index].options.name == name) return index;
    return std::nullopt;
}

Schedule::Graph Schedule::prerequisites() {
    Graph graph(systems_.size());
    unresolved_.clear();
    for (std::size_t index = 0; index < systems_.size(); ++index) {
        const SystemOptions& options = systems_[index].options;
        const auto resolve = [&](const std::string& name) {
            const auto other = find(name);
            if (!other)
                unresolved_ = fmt::format("the system {} is ordered against {}, which was never added",
                                          quote(options.name), quote(name));
            return other;
        };
        for (const std::string& name : options.after)
            if (const auto other = resolve(name)) graph[index].push_back(*other);
        for (const std::string& name : options.before)
            if (const auto other = resolve(name)) graph[*other].push_back(index);
    }
    return graph;
}

// Depth first, in order of adding: a system moves forward only as far as one that needs it.
std::vector<std::size_t> Schedule::sorted(const Graph& graph) const {
    std::vector<std::size_t> order, path;
    std::vector<bool> placed(graph.size());
    const std::function<void(std::size_t)> place = [&](std::size_t index) {
        if (placed[index]) return;
        if (const auto start = std::ranges::find(path, index); start != path.end()) {
            std::string cycle;
            for (auto step = start; step != path.end(); ++step) cycle += systems_[*step].options.name + " after ";
            throw UsageError("systems are ordered in a cycle: " + cycle + systems_[index].options.name);
        }
        path.push_back(index);
        for (const std::size_t earlier : graph[index]) place(earlier);
        path.pop_back();
        placed[index] = true;
        order.push_back(index);
    };
    for (std::size_t index = 0; index < graph.size(); ++index) place(index);
    return order;
}

void Schedule::add(SystemOptions options, std::function<void(Duration)> run) {
    if (options.name.empty() || !run) throw UsageError("a system needs a name and a function");
    if (options.interval < Duration::zero()) throw UsageError("a system's interval cannot be negative");
    if (find(options.name)) throw UsageError("there is already a system called " + quote(options.name));
    systems_.push_back({std::move(options), std::move(run)});
    const std::string unresolved_before = unresolved_;
    Graph graph = prerequisites();
    try {
        order_ = sorted(graph);
    } catch (const UsageError&) {
        systems_.pop_back();
        unresolved_ = unresolved_before;
        throw;
    }
    if (!limit_) return;

    std::vector<bool> late(graph.size());
    for (const std::size_t index : order_)
        late[index] = index == *limit_ || std::ranges::any_of(graph[index], [&](std::size_t i) { return late[i]; });
    for (std::size_t index = *limit_; index < graph.size(); ++index)
        if (!late[index]) graph[*limit_].push_back(index);
    std::ranges::sort(graph[*limit_]);
    order_ = sorted(graph);
}

void Schedule::set_default_limit(const std::string& name) { limit_ = find(name); }

void Schedule::require_complete() const {
    if (!unresolved_.empty()) throw UsageError(unresolved_);
}

void Schedule::run_observed(const System& system, Duration dt) const {
    observer(system.options.name, SystemEdge::Start);
    try {
        system.run(dt);
    } catch (...) {
        observer(system.options.name, SystemEdge::End);
        throw;
    }
    observer(system.options.name, SystemEdge::End);
}

std::uint64_t Schedule::quiet_ticks(Duration dt, std::uint64_t most) const {
    for (const System& system : systems_)
        if (!system.is_built_in) most = ticks_before(system.options.interval - system.elapsed, dt, most);
    return most;
}

void Schedule::skip(Duration dt, std::uint64_t ticks) {
    for (System& system : systems_)
        if (!system.is_built_in) system.elapsed += times(dt, ticks);
}

void Schedule::run(Duration dt) {
    for (const std::size_t index : order_) {
        System& system = systems_[index];
        system.elapsed += dt;
        if (system.elapsed < system.options.interval) continue;
        const Duration elapsed = std::exchange(system.elapsed, {});
        if (observer)
            run_observed(system, elapsed);
        else
            system.run(elapsed);
    }
}

}  // namespace tickwell::detail
