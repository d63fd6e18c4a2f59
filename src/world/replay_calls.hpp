#pragma once

#include "world/recording_format.hpp"

namespace tickwell::detail {

/// Makes a recorded call again. Throws Malformed if it cannot be read, and whatever the call throws. `resources` are
/// the host's as the recording last had them.
void replay_call(World& world, CallCode code, std::string_view arguments, Bytes& resources);

}  // namespace tickwell::detail
