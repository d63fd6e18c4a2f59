#pragma once

#include <filesystem>
#include <string>
#include <tickwell/assets.hpp>
#include <vector>

namespace tickwell::detail {

struct RawFile {
    AssetKind kind;
    std::string id;
    /// For messages: the pack's path, then the file's within it.
    std::string name;
    std::string bytes;
    /// Whether it lies under `Server/`, the only place where the game looks.
    bool under_server = true;
};

/// Finds the pack in its source and reads its asset files, in no order. What was probably meant to be read,
/// and is not, goes into `overlooked`.
Result<std::vector<RawFile>> read_pack(const Pack& pack, std::vector<Diagnostic>& overlooked);

/// The files of packs/base.
std::vector<RawFile> built_in_pack();

}  // namespace tickwell::detail
