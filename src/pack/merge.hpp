#pragma once

#include "pack/asset_kinds.hpp"
#include "pack/json.hpp"

namespace tickwell::detail {

/// `child` over its Parent. The result has the child's place, and each member keeps its own.
const Json& merge(Arena& arena, const Json& parent, const Json& child, Merging merging);

}  // namespace tickwell::detail
