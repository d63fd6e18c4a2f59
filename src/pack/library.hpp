#pragma once

#include <deque>
#include <memory>
#include <optional>
#include <vector>

#include "core/text.hpp"
#include "pack/asset_kinds.hpp"
#include "pack/findings.hpp"
#include "pack/pack_reader.hpp"

namespace tickwell::detail {

/// An asset's position on its Shelf.
using AssetIndex = std::uint32_t;

struct AssetFile {
    std::string id;
    const Source* source = nullptr;
    /// Null if the file did not parse.
    const Json* root = nullptr;
    std::optional<Diagnostic> parse_error{};
    /// 0 is the built-in pack.
    std::size_t pack = 0;
    bool replaces_earlier_pack = false;

    [[nodiscard]] Span start() const { return root ? root->span : Span{source, source->line_starts[0]}; }
};

/// The files of one kind that count: each pack's new ids in sorted order, later files in the place of those they
/// replace.
struct Shelf {
    std::vector<AssetFile> files;
    Names ids;
    std::unordered_map<std::uint64_t, AssetIndex> by_handle;
};

/// The number in an EffectId, an ItemId or a RootId.
std::uint64_t handle_of(std::string_view id);

/// The parsed files of several packs. It knows nothing of what is in them.
class Library {
public:
    /// Text to take in the place of a file's, by the file's name in messages.
    using Overlay = std::map<std::string, std::string>;

    /// The built-in pack if the options want it, then `packs`. If there are `listings`, they get one for each of those.
    static Result<std::shared_ptr<const Library>> open(const std::vector<Pack>& packs, const LoadOptions& options,
                                                       std::vector<PackListing>* listings = nullptr,
                                                       const Overlay& overlay = {});

    /// The same, after the packs of `earlier`, whose files it shares.
    static Result<std::shared_ptr<const Library>> extend(std::shared_ptr<const Library> earlier,
                                                         const std::vector<Pack>& packs,
                                                         std::vector<PackListing>* listings, const Overlay& overlay);

    /// `earlier`, with other text in one of its files. It shares all the rest.
    static Result<std::shared_ptr<const Library>> edit(std::shared_ptr<const Library> earlier, AssetKind kind,
                                                       AssetIndex index, std::string text);

    /// All that it takes to make the same again, the built-in pack included. `unpack` throws Malformed.
    [[nodiscard]] std::string pack_up() const;
    static std::shared_ptr<const Library> unpack(std::string_view bytes);

    explicit Library(LoadOptions options = {});
    explicit Library(std::shared_ptr<const Library> earlier);
    Result<> add_pack(std::vector<RawFile> files, bool base);

    [[nodiscard]] const Shelf& shelf(AssetKind kind) const { return shelves_[kind]; }
    [[nodiscard]] const Findings& findings() const { return findings_; }
    [[nodiscard]] const LoadOptions& options() const { return options_; }
    /// Whether every reference should lead somewhere, since the user gave a base or builds on nothing.
    [[nodiscard]] bool has_base() const { return bases_ > 1 || !options_.built_in; }

    /// Changes when any file does.
    [[nodiscard]] std::uint64_t fingerprint() const { return fingerprint_; }

private:
    static Result<std::shared_ptr<const Library>> fill(const std::shared_ptr<Library>& library,
                                                       const std::vector<Pack>& packs,
                                                       std::vector<PackListing>* listings, const Overlay& overlay);
    void shelve(AssetKind kind, AssetFile file);

    std::shared_ptr<const Library> earlier_;
    LoadOptions options_;
    std::deque<Source> sources_;
    Arena arena_;
    PerKind<Shelf> shelves_{};
    Findings findings_;
    std::size_t packs_ = 0, bases_ = 0;
    std::uint64_t fingerprint_ = 0;
};

}  // namespace tickwell::detail
