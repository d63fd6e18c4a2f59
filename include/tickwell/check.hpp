// Finding mistakes in packs, before and while they are written.
#pragma once

#include <string>
#include <tickwell/assets.hpp>
#include <tickwell/registry.hpp>
#include <vector>

namespace tickwell {

/// Everything that is wrong in these packs, by file and line. Unlike load_assets it fails only if a pack cannot be
/// read or is past a limit.
Result<std::vector<Diagnostic>> check_packs(const std::vector<Pack>& packs, const Registry& registry = {});

/// Every code that such a finding can have. docs/check.md explains each.
[[nodiscard]] std::vector<std::string> finding_codes();

struct Schema {
    /// Where files of this kind lie in a pack, such as `Server/Entity/Stats`.
    std::string folder;
    /// JSON Schema, draft 7.
    std::string json;
};

[[nodiscard]] Schema schema(AssetKind kind, const Registry& registry = {});

}  // namespace tickwell
