#pragma once

#include "interactions/definitions.hpp"
#include "pack/fields.hpp"

namespace tickwell::detail {

/// Gives every interaction file its ChainId, and lets stat files read chains.
void prepare_interactions(Loader& loader);
void load_interactions(Loader& loader);

void read_interaction(Fields& fields, InteractionDef& interaction);

}  // namespace tickwell::detail
