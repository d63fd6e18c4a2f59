#pragma once

#include "pack/fields.hpp"
#include "stats/definitions.hpp"

namespace tickwell::detail {

std::vector<Derivation> read_derived(Fields& stat);

/// Once every stat is read: leaves out those whose `Derived` cannot be, and works out each stat's dependents, its depth
/// and what a new entity has.
void link_derived(Loader& loader);

}  // namespace tickwell::detail
