// The server's side of a client's requests.
#pragma once

#include "net/tracker_module.hpp"

namespace tickwell::detail {

/// Carries a request out or refuses it, and tells the client and the host which. Throws Malformed for a frame that is
/// no request.
void decide_request(const ModuleCell& tracker, ViewerId viewer, PacketId id, std::string_view payload);

}  // namespace tickwell::detail
