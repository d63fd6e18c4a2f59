#include "check/inventory.hpp"

#include <fmt/format.h>

#include "pack/limits.hpp"
#include "pack/parser.hpp"

namespace tickwell::detail {

namespace {

void note_broken_manifest(const Source& manifest, Diagnostic fault, Inventory::OwnPack& pack, Findings& findings) {
    pack.has_broken_manifest = true;
    // Nothing is known of it, so no other file is blamed for what it may not say.
    pack.manifest.may_add_types = true;

    const bool is_for_a_build_to_fill_in = manifest.text.find_first_of("$@") != std::string::npos;
    if (is_for_a_build_to_fill_in) return;
    fault.severity = Severity::Warning;
    fault.code = Code{"broken-manifest"}.text();
    findings.add(std::move(fault));
}

}  // namespace

std::optional<std::string_view> path_within(std::string_view folder, std::string_view path) {
    const bool is_within =
        path.size() > folder.size() && path[folder.size()] == '/' && same_id(path.substr(0, folder.size()), folder);
    return is_within ? std::optional{path.substr(folder.size() + 1)} : std::nullopt;
}

std::string_view stem_of(std::string_view path) {
    const std::string_view name = path.substr(path.rfind('/') + 1);
    return name.substr(0, name.rfind('.'));
}

Inventory::Inventory(const Library& library, const Inventory* bases)
    : library_(library), bases_(bases), stocks_(vocabulary.kinds.size()) {
    if (bases) {
        packs = bases->packs;
        has_base = bases->has_base;
        base_has_common_files = bases->base_has_common_files;
    }
    for (const auto& [name, kind] : vocabulary.kinds) {
        if (!kind.loaded_as) continue;
        for (const AssetFile& file : library.shelf(*kind.loaded_as).files) {
            // The library's first pack is the built-in one.
            if (!file.source->quiet) documents.push_back({&kind, file.id, file.source, file.root, file.pack - 1});
            stocks_[kind.index].is_in_base |= file.source->quiet && file.pack > 0;
        }
    }
}

std::optional<Inventory::Entry> Inventory::find(const GameKind& kind, std::string_view id) const {
    if (kind.loaded_as) {
        const Shelf& shelf = library_.shelf(*kind.loaded_as);
        if (const auto index = shelf.ids.find(id)) return Entry{shelf.files[*index].root};
    }
    if (const Entry* entry = stocks_[kind.index].entries.find(id)) return *entry;
    return bases_ ? bases_->find(kind, id) : std::nullopt;
}

void Inventory::add_base_file(std::string_view path) {
    has_base = true;
    if (const auto common = path_within("Common", path)) {
        common_files_.emplace(*common);
        base_has_common_files = true;
    }
    const std::optional<std::string_view> inner = path_within("Server", path);
    if (const GameKind* kind = inner ? vocabulary.kind_at(*inner) : nullptr) {
        stocks_[kind->index].entries.obtain(stem_of(path));
        stocks_[kind->index].is_in_base = true;
    }
}

Result<std::pair<const Source*, Result<const Json*>>> Inventory::read(const PackListing& listing,
                                                                      const PackSource::File& file,
                                                                      const Library::Overlay& overlay,
                                                                      Findings& findings) {
    const std::string name = listing.name_of(file);
    if (file.size > limits::file_bytes) return failure("limit", limits::of_file_bytes(), {name});
    if (file.size > bytes_left_) return failure("limit", limits::of_pack_bytes(), {listing.name});
    bytes_left_ -= file.size;

    const auto changed = overlay.find(name);
    Result<std::string> text =
        changed == overlay.end() ? listing.source->read({listing.root + file.path, file.size}) : changed->second;
    if (!text) return failure(text.error().code, text.error().message, {name});
    Source& source = sources_.emplace_back(Source{name, std::move(*text)});
    Result<const Json*> root = parse_json(source, arena_, findings, values_left_);
    if (!root && values_left_ == 0) return tl::unexpected{root.error()};
    return std::pair{&source, std::move(root)};
}

Result<> Inventory::add_own_file(const PackListing& listing, const PackSource::File& file,
                                 const Library::Overlay& overlay, Findings& findings) {
    if (const auto common = path_within("Common", file.path)) {
        if (!has_common_file(std::string{*common})) own_common_files.push_back(*common_files_.emplace(*common).first);
        return {};
    }
    const std::optional<std::string_view> inner = path_within("Server", file.path);
    const GameKind* kind = inner ? vocabulary.kind_at(*inner) : nullptr;
    if (kind && kind->loaded_as) return {};
    if (inner && (!kind || !kind->spec || file.size == 0))
        ++undescribed[std::string{kind ? kind->folder : inner->substr(0, inner->find('/'))}];
    if (inner && !kind) return {};

    const Json* root = nullptr;
    const bool is_manifest = !kind;
    if (file.size > 0 || is_manifest) {
        // The game may be less strict with a manifest than with an asset.
        Findings unreported;
        const auto parsed = read(listing, file, overlay, is_manifest ? unreported : findings);
        if (!parsed) return tl::unexpected{parsed.error()};
        root = parsed->second.value_or(nullptr);
        if (kind && !root) findings.add(parsed->second.error());
        if (is_manifest && !root) note_broken_manifest(*parsed->first, parsed->second.error(), packs.back(), findings);
        if (kind) documents.push_back({kind, std::string{stem_of(file.path)}, parsed->first, root, packs.size() - 1});
    } else {
        documents.push_back({kind, std::string{stem_of(file.path)},
                             &sources_.emplace_back(Source{listing.name_of(file), ""}), nullptr, packs.size() - 1});
    }
    if (kind) stocks_[kind->index].entries.obtain(stem_of(file.path)) = {root};
    if (is_manifest && root) packs.back().manifest = read_manifest(*root);
    return {};
}

Result<> Inventory::add_pack(const PackListing& listing, const Library::Overlay& overlay, Findings& findings) {
    packs.push_back({listing.name, listing.base});
    has_base |= listing.base;
    bytes_left_ = limits::pack_bytes;
    values_left_ = limits::pack_values;
    for (const PackSource::File& file : listing.files) {
        if (listing.base)
            add_base_file(file.path);
        else if (Result<> added = add_own_file(listing, file, overlay, findings); !added)
            return added;
    }
    return {};
}

}  // namespace tickwell::detail
