#pragma once

#include "damage/definitions.hpp"
#include "pack/fields.hpp"

namespace tickwell::detail {

/// Gives every cause that has a file its CauseId.
void prepare_damage(Loader& loader);
void load_causes(Loader& loader);
/// After the items.
void load_armor(Loader& loader);
/// Once every effect is read, inline ones too.
void load_effect_damage(Loader& loader);

void read_cause(Fields& fields, CauseDef& cause);
void read_item_protection(Fields& item, Protection& protection);
void read_effect_damage(Fields& effect, Protection& protection, Calculator& pulse);

/// Empty if `owner` has no DamageCalculator.
std::optional<Calculator> read_calculator(Fields& owner);
/// `{cause: number}`, in file order.
std::vector<CauseAmount> read_by_cause(Fields& owner, const Key& key);
Arc read_arc(Fields& fields);
/// The StaminaDrainMultiplier of the object under `key`. Empty if there is no such object.
std::optional<float> read_stamina_drain(Fields& owner, const char* key);

}  // namespace tickwell::detail
