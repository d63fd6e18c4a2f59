#pragma once

#include "check/vocabulary.hpp"

namespace tickwell::detail {

/// What a pack says of itself.
struct Manifest {
    /// The versions of the game that it allows.
    Versions versions = all_versions;
    /// It has code of its own, or builds on another mod. Either may add types.
    bool may_add_types = false;
    /// Squashed. Ids that have it in them are likely to be its own. Empty if it is not known.
    std::string own_name{};
};

Manifest read_manifest(const Json& root);

/// The versions that a dated build, a version or a range such as `>=0.5.0 <0.6.0` stands for. Empty if it is none of
/// those. One that is newer than all that are known counts as the last.
std::optional<Versions> parse_versions(std::string_view text);

}  // namespace tickwell::detail
