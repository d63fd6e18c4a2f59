#pragma once

#include <tickwell/assets.hpp>
#include <tickwell/registry.hpp>

// Finding mistakes in packs, before and while they are written. A host that calls none of this does not link it.

namespace tickwell {

/// Everything that is wrong in these packs, by file and line: what the game would refuse, which is an error, and what
/// it would ignore or cannot be meant. Unlike load_assets it fails only if a pack cannot be read or is past a limit.
Result<std::vector<Diagnostic>> check_packs(const std::vector<Pack>& packs, const Registry& registry = {});

namespace detail {
struct BaseData;
}

/// Bases that are read once for many checks, as in an editor. It is immutable and cheap to copy.
class CheckBases {
public:
    /// Each of the packs counts as a base.
    static Result<CheckBases> read(std::vector<Pack> packs);

private:
    friend struct detail::BaseData;
    explicit CheckBases(std::shared_ptr<const detail::BaseData> data) : data_(std::move(data)) {}
    std::shared_ptr<const detail::BaseData> data_;
};

struct CheckSettings {
    /// What list_names wrote. It stands in for a base.
    struct NamesFile {
        /// For messages.
        std::string file{};
        std::string text{};
    };

    Registry registry{};
    /// A version of the game, such as `0.5` or a dated build. By default each pack's manifest says.
    std::string game{};
    std::vector<NamesFile> names{};
    /// Without the built-in pack, the packs are another game's, and only what Tickwell makes of them is checked. A
    /// `game` or `names` then throws UsageError.
    LoadOptions load{};
    /// They come before the packs. They were read over the built-in pack, so `load` must be as it is by default.
    std::optional<CheckBases> bases{};
};

struct CheckReport {
    struct Game {
        std::string pack{}, version{};
        /// Its manifest allows several, and this is the one that it fits best.
        bool is_best_fit = false;
    };

    std::vector<Diagnostic> findings{};
    /// For each pack that is no base.
    std::vector<Game> games{};
    /// What could not be checked, each in a few words.
    std::vector<std::string> unchecked{};
};

/// check_packs, with settings and with what it rests on.
Result<CheckReport> check_report(const std::vector<Pack>& packs, const CheckSettings& settings = {});

struct FixedFile {
    /// As findings name it.
    std::string file{};
    std::string before{}, after{};
    /// The findings that were mended.
    std::vector<Diagnostic> fixes{};
};

/// The files in which some findings have a fix that is certain, with those applied and every other byte as it was. It
/// writes nothing. The results have no such finding left.
Result<std::vector<FixedFile>> fix_packs(const std::vector<Pack>& packs, const CheckSettings& settings = {});

/// The ids and file names of a pack, as a text for CheckSettings::names. No file of it is read.
Result<std::string> list_names(const Pack& pack);

/// Every code that a finding can have. docs/reference/check.md explains each.
[[nodiscard]] std::vector<std::string> finding_codes();

struct Schema {
    /// Where files of this kind lie in a pack, such as `Server/Entity/Stats`.
    std::string folder;
    /// JSON Schema, draft 7.
    std::string json;
};

[[nodiscard]] Schema schema(AssetKind kind, const Registry& registry = {});
/// Those of each AssetKind in order, and then those of the other kinds that `check_packs` knows the keys of.
[[nodiscard]] std::vector<Schema> all_schemas(const Registry& registry = {});

}  // namespace tickwell
