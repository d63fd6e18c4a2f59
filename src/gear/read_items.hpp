#pragma once

#include <set>

#include "gear/definitions.hpp"

namespace tickwell::detail {

/// After the stats are loaded. Adds the stats whose bounds some item moves to `modified`.
void load_items(Loader& loader, std::set<StatId>& modified);

/// Once later modules have read their fields of the items.
void finish_items(Loader& loader);
void read_item(Fields& fields, ItemDef& item, std::string_view id);

}  // namespace tickwell::detail
