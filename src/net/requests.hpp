// The server's side of a client's requests.
#pragma once

#include "net/tracker_module.hpp"

namespace tickwell::detail {

/// Carries a request out or refuses it, and tells the client and the host which. A press that is a little early waits.
/// Throws Malformed for a frame that is no request.
void take_request(const ModuleCell& tracker, ViewerId viewer, PacketId id, std::string_view payload);
/// Just before a tick of that length: decides the requests that have waited long enough.
void decide_waiting_requests(const ModuleCell& tracker, Duration dt);

}  // namespace tickwell::detail
