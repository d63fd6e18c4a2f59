#pragma once

#include "effects/definitions.hpp"
#include "pack/fields.hpp"

namespace tickwell::detail {

/// Registers what stat files need from this module: the HasEffect condition, and the effects' ids.
void prepare_effects(Loader& loader);
/// After the stats are loaded.
void load_effects(Loader& loader);
/// Once every effect is read, inline ones too. Adds the stats whose bounds some effect moves to `modified`.
void finish_effects(Loader& loader, std::set<StatId>& modified);

void read_effect(Fields& fields, EffectDef& effect);

}  // namespace tickwell::detail
