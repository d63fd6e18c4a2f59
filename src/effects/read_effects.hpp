#pragma once

#include "effects/definitions.hpp"
#include "pack/fields.hpp"

namespace tickwell::detail {

/// Registers what stat files need from this module: the HasEffect condition, and a reader for triggers' chains.
void prepare_effects(Loader& loader);
/// After the stats are loaded.
void load_effects(Loader& loader);

void read_effect(Fields& fields, EffectDef& effect);
void read_item(Fields& fields, ItemDef& item, std::string_view id);

/// `{stat: number}`, in stat index order. `any_missing` is set if it names a stat that there is not.
std::vector<StatAmount> read_amounts(Fields& owner, const Key& key, bool* any_missing = nullptr);
/// `{stat: [modifier]}`.
std::vector<StatModifier> read_modifiers(Fields& owner, const Key& key, bool of_effect = false);
bool read_is_percent(Fields& fields);

}  // namespace tickwell::detail
