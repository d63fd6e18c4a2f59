#pragma once

#include "pack/fields.hpp"

namespace tickwell::detail {

/// After stats and effects are loaded.
void load_roles(Loader& loader);
/// For the schema: the keys of any kind of role file.
void describe_role(Fields& fields);

}  // namespace tickwell::detail
