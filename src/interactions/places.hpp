#pragma once

#include <unordered_map>

#include "interactions/program.hpp"

namespace tickwell::detail {

/// The key of an id, in any letter case. `space` keeps apart ids of different things.
PlaceKey key_of(std::string_view space, std::string_view id);

/// Gives each value in the packs a key that is made of its file's id and the path to it. So the key outlasts an edit
/// of a number, or of another part of the file, which an offset or a running count would not.
class Places {
public:
    explicit Places(const Library& library);

    /// For a value that is merged or computed, it is that of the one which it was made from.
    [[nodiscard]] PlaceKey key_at(const Span& span);
    /// The file in which it is written.
    [[nodiscard]] const AssetFile& file_at(const Span& span) const;

private:
    struct File {
        AssetKind kind;
        const AssetFile* file;
        /// By offset. It is filled on first use.
        std::unordered_map<std::uint32_t, PlaceKey> keys{};
    };

    std::unordered_map<const Source*, File> files_;
};

}  // namespace tickwell::detail
