#pragma once

#include "npc/role_reader.hpp"

// The parts of a role that edition 2 performs: gear, attacks, spawning, groups and attitudes.

namespace tickwell::detail {

/// Release 1 read none of these fields. So a mistake in one is only a warning, and they are taken from `resolved`, a
/// copy with its values worked out, which leaves the numbering of the role's random draws as it was.
void read_for_edition_2(Fields& written, const Json& resolved, const Fields::Read& read);

/// Before the role's instructions, which use its vars and attitudes. `modifies` are those of its Variants, outermost
/// first.
void read_role_combat(RoleReader& reader, Fields& role, const std::vector<const Json*>& modifies);
/// All that a role with a missing template has: the vars that its Variants give.
void read_variant_combat(RoleReader& reader, const std::vector<const Json*>& modifies);

void add_combat_actions(NodeTypes<ActionDef::Form>& types);
void read_beacon_audience(RoleReader& reader, Fields& written, act::Beacon& beacon);

}  // namespace tickwell::detail
