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

/// All that a pack has in Server/ and Common/, whether or not Tickwell loads it.
struct PackListing {
    std::string name;
    bool base = false;
    std::shared_ptr<PackSource> source{};
    /// The folder of the source that the pack is in.
    std::string root{};
    /// From that folder. The manifest is among them.
    std::vector<PackSource::File> files{};

    /// For messages.
    [[nodiscard]] std::string name_of(const PackSource::File& file) const { return name + "/" + root + file.path; }
};

/// Finds the pack in its source and reads its asset files, in no order. What was probably meant to be read,
/// and is not, goes into `overlooked`. A `listing` is filled in if one is given.
Result<std::vector<RawFile>> read_pack(const Pack& pack, std::vector<Diagnostic>& overlooked,
                                       PackListing* listing = nullptr);
/// Only the listing, without reading a file.
Result<PackListing> list_pack(const Pack& pack);

/// The files of packs/base.
std::vector<RawFile> built_in_pack();

}  // namespace tickwell::detail
