#pragma once

#include "interactions/step_reader.hpp"

namespace tickwell::detail {

/// Gives every interaction file its step, and lets stat files read chains.
void prepare_interactions(Loader& loader);
/// The files as edition 1 reads them, and then as edition 2 does, with triggers' and items' roots.
void load_interactions(Loader& loader);
/// Once nothing more reads a step.
void finish_interactions(Loader& loader);

/// For a later module's roots and vars. Use it only inside Loader::leniently.
StepReader& timed_reader(Loader& loader);

void describe_interaction(Fields& fields);
void read_item_use(Fields& item, ItemUse& use);

}  // namespace tickwell::detail
