// What packs say, value by value, for tools that compare or tune them.
#pragma once

#include <optional>
#include <tickwell/assets.hpp>

namespace tickwell {

struct AssetName {
    AssetKind kind{};
    std::string id{};
};

/// For a person: "item", "root interaction".
[[nodiscard]] std::string_view noun_for(AssetKind kind);
/// Every asset that is not a base's, those that were left out too, by kind.
[[nodiscard]] std::vector<AssetName> own_assets(const Assets& assets);
/// The assets of any kind and pack with that id.
[[nodiscard]] std::vector<AssetName> assets_called(const Assets& assets, std::string_view id);

/// A number, text or truth value, or an empty list or object.
struct AssetValue {
    /// A JSON pointer, such as `/Regenerating/0/Amount`.
    std::string pointer{};
    /// As JSON, with one spelling for each number. For a random Compute it is the expression.
    std::string text{};
    /// Where it is written, which may be in a Parent or a template.
    Location where{};
};

/// In order of writing, after Parent. A role that NPCs can have has its templates and components put in, and Modify and
/// Compute applied. Fails for an asset that is unknown or was left out.
Result<std::vector<AssetValue>> asset_values(const Assets& assets, const AssetName& asset);

/// The same assets, as if that one's own file had `number` at that JSON pointer. Fails unless it has a number there.
Result<Assets> with_number(const Assets& assets, const AssetName& asset, std::string_view pointer, double number);

struct OtherFile {
    /// From the pack's top.
    std::string path{};
    std::uint64_t size = 0;
    /// Of its bytes, or for JSON of its values. Compare it only with one from the same version of Tickwell. A
    /// file of over 16 MiB is not read, and has none.
    std::optional<std::uint64_t> digest{};
};

/// The manifest, and the files in `Server/` and `Common/` that load_assets does not read, in order of path.
Result<std::vector<OtherFile>> other_files(const Pack& pack);

}  // namespace tickwell
