// Mistakes in role files that do not stop them from building.
#pragma once

#include "npc/role_reader.hpp"

namespace tickwell::detail {

/// The flags, timers and alarms of all roles, since one role may set what another tests.
struct NameUses {
    std::set<Label> set;
    std::vector<std::pair<Label, Span>> tested;
};

/// A name that nothing sets, and that is a slip away from one that is set.
void check_tested_names(Loader& loader);
/// A Variant's fields do nothing outside its Modify.
void check_variant_keys(Fields& variant);
/// A state that is only set, or only tested, and is a slip away from another.
void check_state_names(RoleReader& reader);
/// A Role action's target must be spawnable, and have the state.
void check_role_action(Loader& loader, const Json& id, const Json* state);

}  // namespace tickwell::detail
