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

/// Finds the pack in a folder or archive and reads its asset files, in no order.
Result<std::vector<RawFile>> read_pack(const std::filesystem::path& path);

/// The files of packs/base.
std::vector<RawFile> built_in_pack();

}  // namespace tickwell::detail
