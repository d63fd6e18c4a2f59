// What any player may ask for in words, besides the requests in packets.
#pragma once

#include "commands/session.hpp"
#include "server/client_message.hpp"
#include "server/sight.hpp"

namespace tickwell::app {

/// Does what a message with `respawn` or `travel` asks for, and returns the reply. Empty for any other message.
std::optional<std::string> grant_request(Session& session, const NamedEntity& player, const ClientMessage& message);

}  // namespace tickwell::app
