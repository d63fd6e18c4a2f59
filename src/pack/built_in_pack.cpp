#include "pack/asset_kinds.hpp"
#include "pack/pack_reader.hpp"

namespace tickwell::detail {

std::vector<RawFile> built_in_pack() {
    const std::initializer_list<std::pair<std::string_view, std::string_view>> embedded{
#include "base_pack.inc"
    };
    std::vector<RawFile> files;
    for (const auto& [path, bytes] : embedded)
        for (const KindInfo& kind : asset_kinds)
            if (path.substr(path.find('/') + 1).starts_with(kind.folder))
                files.push_back({kind.kind, std::filesystem::path{path}.stem().string(),
                                 "<built-in>/" + std::string{path}, std::string{bytes}});
    return files;
}

}  // namespace tickwell::detail
