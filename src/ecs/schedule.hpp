#pragma once

#include <functional>
#include <string>
#include <tickwell/store.hpp>
#include <vector>

namespace tickwell::detail {

/// Systems, and the order that their `before` and `after` give them.
class Schedule {
public:
    struct System {
        SystemOptions options;
        std::function<void(Duration)> run;
        Duration elapsed{};
        /// Its module says whether a tick can be skipped.
        bool is_built_in = false;
    };

    /// Throws UsageError, and adds nothing, for a repeated name or a cycle.
    void add(SystemOptions options, std::function<void(Duration)> run);
    /// From now on, a new system runs before `name` unless its constraints put it later.
    void set_default_limit(const std::string& name);
    /// Throws UsageError if a constraint names no system.
    void require_complete() const;
    void run(Duration dt);
    /// How many ticks can pass before a host's system is due.
    [[nodiscard]] std::uint64_t quiet_ticks(Duration dt, std::uint64_t most) const;
    void skip(Duration dt, std::uint64_t ticks);

    [[nodiscard]] std::vector<System>& systems() { return systems_; }

    std::function<void(std::string_view, SystemEdge)> observer;

private:
    void run_observed(const System& system, Duration dt) const;
    using Graph = std::vector<std::vector<std::size_t>>;

    [[nodiscard]] std::optional<std::size_t> find(const std::string& name) const;
    /// For each system, those that must run before it.
    [[nodiscard]] Graph prerequisites();
    [[nodiscard]] std::vector<std::size_t> sorted(const Graph& graph) const;

    std::vector<System> systems_;
    std::vector<std::size_t> order_;
    std::optional<std::size_t> limit_;
    std::string unresolved_;
};

}  // namespace tickwell::detail
