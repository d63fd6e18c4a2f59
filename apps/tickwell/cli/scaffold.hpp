// The calls that write files for a modder to start from.
#pragma once

#include "cli/options.hpp"

namespace tickwell::app {

struct FolderOptions {
    std::string folder{};
};

/// `tickwell new`.
Status new_pack(const FolderOptions& options, Streams& streams);
/// `tickwell schema`.
Status write_schemas(const FolderOptions& options, Streams& streams);

}  // namespace tickwell::app
