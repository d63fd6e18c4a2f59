// What loads, but cannot be meant.
#pragma once

#include <set>

#include "pack/loader.hpp"
#include "stats/definitions.hpp"

namespace tickwell::detail {

/// Warns if a list of conditions can never hold.
void check_conditions(Loader& loader, const Test& all);
void check_rule(Loader& loader, const Rule& rule);
/// `modified` are the stats whose bounds some item or effect moves.
void check_stats(Loader& loader, const std::set<StatId>& modified);

}  // namespace tickwell::detail
