// The server's side of a client's requests.
#pragma once

#include "net/tracker_module.hpp"

namespace tickwell::detail {

/// Carries a request out or refuses it, and tells the client and the host which. A press that is a little early waits.
/// Throws Malformed for a frame that is no request.
void take_request(const ModuleCell& tracker, ViewerId viewer, PacketId id, std::string_view payload);
/// Just before a tick of that length: decides the requests that have waited long enough.
void decide_waiting_requests(const ModuleCell& tracker, Duration dt);

/// Makes a press, on the server and in a client's own world alike. A chain that does nothing but fail counts as
/// refused.
Result<> press_or_refuse(Store& store, Entity player, Button button, const PressOptions& options);

}  // namespace tickwell::detail
