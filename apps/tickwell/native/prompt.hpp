#pragma once

#include <optional>
#include <string>

#include "commands/session.hpp"
#include "system/workbench.hpp"

namespace tickwell::app {

/// Lines from standard input. At a terminal it has editing, history and completion. There is one at a time.
class Prompt {
public:
    explicit Prompt(Session& session);

    [[nodiscard]] bool interactive() const { return interactive_; }
    /// Empty at the end of the input. Ctrl-C gives an empty line.
    std::optional<std::string> read();

private:
    void remember(const char* line) const;

    bool interactive_;
    std::string history_;
};

}  // namespace tickwell::app
