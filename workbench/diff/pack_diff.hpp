#pragma once

#include <functional>

#include "diff/figures.hpp"

namespace tickwell::workbench {

/// What differs between two versions of a pack, and what that does.
struct PackDiff {
    /// Either side is empty if that version has no such thing.
    struct Difference {
        std::string what;
        std::optional<std::string> older, newer;
    };
    /// How much is known of what a change does.
    enum class Trial : std::uint8_t {
        /// A figure changed, of this asset or of one that uses it.
        Showed,
        /// It or its users were tried in full, and no figure changed.
        ShowedNothing,
        /// Likewise, but they could be tried only in part.
        Partial,
        NotTried,
    };
    struct Change {
        AssetName asset;
        /// "added", "removed", "changed", "broken" or "mended".
        std::string kind;
        /// Of one that changed, by JSON pointer.
        std::vector<Difference> values{};
        Trial trial = Trial::NotTried;
        /// Why it is broken or was not tried, or what was missing.
        std::string remark{};
    };
    struct Effect {
        AssetName asset;
        std::vector<Difference> figures;
        /// What either version's figures rest on.
        std::vector<std::string> gaps;
    };
    struct File {
        std::string path;
        /// "added", "removed", "changed" or "too large to compare".
        std::string kind;
    };

    std::string older, newer;
    std::vector<Change> changes{};
    std::vector<Effect> effects{};
    /// Those that Tickwell does not run.
    std::vector<File> files{};
    std::size_t unchanged_assets = 0;
    bool was_stopped = false;
};

/// Is told how many assets have been tried, and returns whether to go on.
using DiffProgress = std::function<bool(std::size_t done, std::size_t total)>;

/// Throws Refusal if either cannot be loaded.
PackDiff compare_packs(const std::vector<Pack>& bases, const Pack& older, const Pack& newer,
                       const DiffProgress& progress);

}  // namespace tickwell::workbench
