#pragma once

#include <unordered_set>

#include "check/manifest.hpp"
#include "pack/library.hpp"

namespace tickwell::detail {

/// A file of a pack that is no base.
struct Document {
    const GameKind* kind;
    std::string id;
    const Source* source;
    /// Null if it does not parse.
    const Json* root;
    /// Among the packs that were given.
    std::size_t pack;
};

/// All that the packs and their bases have: ids of every kind, the files of Common/, and the user's own files.
class Inventory {
public:
    struct Entry {
        /// Null if it was not read, or does not parse.
        const Json* root = nullptr;
    };
    struct OwnPack {
        std::string name;
        bool base;
        Manifest manifest{};
        bool has_broken_manifest = false;
    };

    /// `bases` has the library's first packs, if they are not to be added here. It must outlive this.
    explicit Inventory(const Library& library, const Inventory* bases = nullptr);

    /// In the library's order. It reads the files that the library has not, and adds their syntax errors to `findings`.
    Result<> add_pack(const PackListing& listing, const Library::Overlay& overlay, Findings& findings);
    /// A file of a base, by its path from the pack's top.
    void add_base_file(std::string_view path);

    [[nodiscard]] std::optional<Entry> find(const GameKind& kind, std::string_view id) const;
    [[nodiscard]] bool has_common_file(const std::string& path) const {
        return common_files_.contains(path) || (bases_ && bases_->has_common_file(path));
    }
    /// Whether a base has some of that kind, which suggests that it has them all.
    [[nodiscard]] bool base_has(const GameKind& kind) const {
        return stocks_[kind.index].is_in_base || (bases_ && bases_->base_has(kind));
    }

    const Vocabulary& vocabulary = Vocabulary::game();
    std::vector<OwnPack> packs;
    std::deque<Document> documents;
    /// Paths in Common/, of the packs that are no base.
    std::vector<std::string> own_common_files;
    bool has_base = false, base_has_common_files = false;
    /// Files in Server/ whose keys are unknown, by their folder.
    std::map<std::string, std::size_t> undescribed;

private:
    /// The ids of one kind that the library does not have.
    struct Stock {
        IdMap<Entry> entries;
        bool is_in_base = false;
    };

    Result<> add_own_file(const PackListing& listing, const PackSource::File& file, const Library::Overlay& overlay,
                          Findings& findings);
    /// Gives a source with no root if the file does not parse.
    Result<std::pair<const Source*, Result<const Json*>>> read(const PackListing& listing, const PackSource::File& file,
                                                               const Library::Overlay& overlay, Findings& findings);

    const Library& library_;
    const Inventory* bases_;
    std::vector<Stock> stocks_;
    std::unordered_set<std::string> common_files_;
    std::deque<Source> sources_;
    Arena arena_;
    std::uint64_t bytes_left_ = 0;
    std::size_t values_left_ = 0;
};

/// What follows `folder/` in `path`, in any letter case.
std::optional<std::string_view> path_within(std::string_view folder, std::string_view path);
/// The file's name without its extension.
std::string_view stem_of(std::string_view path);

}  // namespace tickwell::detail
