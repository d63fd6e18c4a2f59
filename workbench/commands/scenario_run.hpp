#pragma once

#include <limits>

#include "commands/session.hpp"

namespace tickwell::workbench {

/// A script on its way through a session. It runs only inside `advance`, so its host can stop between two calls for as
/// long as it likes, and the results do not depend on where.
class ScenarioRun {
public:
    /// Refused if the script has a command that does not exist, so that a slip in its last line wastes no time.
    ScenarioRun(Session& session, Script script);
    ScenarioRun(const ScenarioRun&) = delete;
    ScenarioRun& operator=(const ScenarioRun&) = delete;
    /// Gives up a wait that is under way.
    ~ScenarioRun() { session_.end_wait(); }

    /// Runs at most `work` commands, ticks and jumps together. Returns whether the script has ended. A Refusal ends it
    /// too.
    bool advance(std::uint64_t work = std::numeric_limits<std::uint64_t>::max());
    /// The command that is under way, or else the next. Null once it has ended.
    [[nodiscard]] const Words* position() const;

private:
    Session& session_;
    Script script_;
    std::size_t next_ = 0;
};

}  // namespace tickwell::workbench
