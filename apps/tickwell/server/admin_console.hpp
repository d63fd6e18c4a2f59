#pragma once

#include "commands/session.hpp"
#include "system/workbench.hpp"

namespace tickwell::app {

/// Runs one of the admin's commands, and returns the JSON message that answers it.
std::string run_admin_command(Session& session, std::string_view id, const std::string& line);

}  // namespace tickwell::app
