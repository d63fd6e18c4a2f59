#include "pack/library.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "core/numbers.hpp"
#include "pack/limits.hpp"
#include "pack/parser.hpp"

namespace tickwell::detail {

std::uint64_t handle_of(std::string_view id) { return hash_bytes(fold(id)); }

Library::Library(LoadOptions options) : options_(std::move(options)) {
    add_pack(options_.built_in ? built_in_pack() : std::vector<RawFile>{}, true).value();
}

Library::Library(std::shared_ptr<const Library> earlier)
    : earlier_(std::move(earlier)),
      options_(earlier_->options_),
      shelves_(earlier_->shelves_),
      findings_(earlier_->findings_),
      packs_(earlier_->packs_),
      bases_(earlier_->bases_),
      fingerprint_(earlier_->fingerprint_) {}

Result<std::shared_ptr<const Library>> Library::edit(std::shared_ptr<const Library> earlier, AssetKind kind,
                                                     AssetIndex index, std::string text) {
    auto library = std::make_shared<Library>(std::move(earlier));
    AssetFile& file = library->shelves_[kind].files[index];
    Source& source = library->sources_.emplace_back(Source{file.source->name, std::move(text), file.source->quiet});
    Findings known_already;
    std::size_t budget = limits::pack_values;
    const Result<const Json*> root = parse_json(source, library->arena_, known_already, budget);
    if (!root) return tl::unexpected{root.error()};
    file.source = &source;
    file.root = *root;
    library->fingerprint_ = hash_bytes(source.text, library->fingerprint_);
    return library;
}

Result<std::shared_ptr<const Library>> Library::open(const std::vector<Pack>& packs, const LoadOptions& options,
                                                     std::vector<PackListing>* listings, const Overlay& overlay) {
    return fill(std::make_shared<Library>(options), packs, listings, overlay);
}

Result<std::shared_ptr<const Library>> Library::extend(std::shared_ptr<const Library> earlier,
                                                       const std::vector<Pack>& packs,
                                                       std::vector<PackListing>* listings, const Overlay& overlay) {
    return fill(std::make_shared<Library>(std::move(earlier)), packs, listings, overlay);
}

Result<std::shared_ptr<const Library>> Library::fill(const std::shared_ptr<Library>& library,
                                                     const std::vector<Pack>& packs, std::vector<PackListing>* listings,
                                                     const Overlay& overlay) {
    for (const Pack& pack : packs) {
        std::vector<Diagnostic> overlooked;
        auto files = read_pack(pack, overlooked, listings ? &listings->emplace_back() : nullptr);
        if (!pack.base)
            for (Diagnostic& warning : overlooked) library->findings_.add(std::move(warning));
        if (!files) return tl::unexpected{files.error()};
        for (RawFile& file : *files)
            if (const auto changed = overlay.find(file.name); changed != overlay.end()) file.bytes = changed->second;
        if (auto added = library->add_pack(std::move(*files), pack.base); !added) return tl::unexpected{added.error()};
    }
    return library;
}

Result<> Library::add_pack(std::vector<RawFile> files, bool base) {
    // Among files with one id, the one that the game would load comes last and wins.
    std::vector<std::tuple<std::string, bool, std::string, RawFile*>> order;
    order.reserve(files.size());
    for (RawFile& file : files) order.emplace_back(fold(file.id), file.under_server, file.name, &file);
    std::ranges::sort(order);

    std::size_t budget = limits::pack_values;
    for (const auto& [folded, under_server, name, raw] : order) {
        Source& source = sources_.emplace_back(Source{name, std::move(raw->bytes), base});
        fingerprint_ =
            hash_bytes(source.text, hash_bytes(folded, fingerprint_ + static_cast<std::uint64_t>(raw->kind)));
        AssetFile file{.id = raw->id, .source = &source, .pack = packs_};
        if (const auto root = parse_json(source, arena_, findings_, budget))
            file.root = *root;
        else if (budget == 0)
            return tl::unexpected{root.error()};
        else
            file.parse_error = root.error();
        if (file.parse_error && !base) findings_.add(*file.parse_error);
        if (!under_server)
            findings_.add(file.start(), Severity::Warning, "game-spelling",
                          fmt::format("the game loads this file only from Server/{}/", info(raw->kind).folder));
        shelve(raw->kind, std::move(file));
        if (shelves_[AssetKind::Stat].files.size() > limits::stats) return failure("limit", limits::of_stats(), {name});
    }
    ++packs_;
    bases_ += base ? 1 : 0;
    return {};
}

void Library::shelve(AssetKind kind, AssetFile file) {
    Shelf& shelf = shelves_[kind];
    const AssetIndex index = shelf.ids.intern(file.id);
    if (index == shelf.files.size()) {
        shelf.by_handle.emplace(handle_of(file.id), index);
        shelf.files.push_back(std::move(file));
        return;
    }
    const AssetFile& earlier = shelf.files[index];
    constexpr Code duplicate = "duplicate-id", conflict = "pack-conflict";
    const bool same_pack = earlier.pack == file.pack;
    if (same_pack || !earlier.source->quiet)
        findings_.add(file.start(), Severity::Warning, same_pack ? duplicate : conflict,
                      fmt::format("the {} {} is also defined by {}; this file wins, and nothing of that one is kept",
                                  info(kind).noun, quote(file.id), earlier.source->name));
    file.replaces_earlier_pack = !same_pack || earlier.replaces_earlier_pack;
    shelf.files[index] = std::move(file);
}

}  // namespace tickwell::detail
