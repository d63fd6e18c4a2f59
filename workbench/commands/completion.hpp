#pragma once

#include "commands/session.hpp"

namespace tickwell::workbench {

/// The words that start with `start`, in any letter case, and may follow `line`.
std::vector<std::string> completions(Session& session, std::string_view line, std::string_view start);

}  // namespace tickwell::workbench
