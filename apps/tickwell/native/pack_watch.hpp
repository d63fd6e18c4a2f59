#pragma once

#include <future>

#include "cli/watch.hpp"
#include "server/chronicle.hpp"

namespace tickwell::app {

/// `serve --watch`. Another thread looks for a change, and reads the packs if there is one. The tick only puts them in.
class PackWatch {
public:
    /// Make it before the session's world, so that no save is missed.
    PackWatch(Session& session, Chronicle& chronicle, std::string scenario, const Terminal& log);

    /// Between two ticks.
    void update();

private:
    struct Changes {
        std::optional<Result<Assets>> packs{};
        bool scenario = false;
    };

    void reload(const Result<Assets>& assets);
    void report_edited_scenario();

    Session& session_;
    Chronicle& chronicle_;
    std::string scenario_;
    const Terminal& log_;
    Watcher packs_, scenario_file_;
    std::future<Changes> looking_;
};

}  // namespace tickwell::app
