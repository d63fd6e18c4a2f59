#pragma once

#include "interactions/program.hpp"

namespace tickwell::detail {

/// What a root may do with these vars, which may be null.
RootOutline outline_root(const AssetData& data, std::string_view name, const Step& root, const VarSet* vars);
/// Each of the vars, in order of name.
std::vector<RootOutline> outline_vars(const AssetData& data, const VarSet* vars);

}  // namespace tickwell::detail
