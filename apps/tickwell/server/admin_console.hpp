#pragma once

#include "commands/session.hpp"
#include "system/workbench.hpp"

namespace tickwell::app {

/// The JSON message that answers the client's message with this id.
std::string reply_message(std::string_view id, bool refused, const std::vector<std::string>& lines);

/// Runs one of the admin's commands, and returns the JSON message that answers it.
std::string run_admin_command(Session& session, std::string_view id, const std::string& line);

}  // namespace tickwell::app
