#pragma once

#include "pack/library.hpp"

namespace tickwell::detail {

/// By index, the roles of bases that need not be built to check the user's own files.
///
/// Building a role is the dearest part of loading, and a game has a thousand. Nothing is reported about a base's
/// files. So its role matters only if one of the user's names it, or if it is built from one of the user's, in which
/// building it may find a fault.
std::vector<bool> unreached_roles(const Library& library);

}  // namespace tickwell::detail
