#include <fmt/format.h>

#include <tickwell/contents.hpp>

#include "pack/limits.hpp"
#include "pack/parser.hpp"
#include "world/loading.hpp"

namespace tickwell {
namespace detail {
namespace {

std::string key_in(std::string_view step) {
    std::string key;
    for (std::size_t at = 0; at < step.size(); ++at) {
        const bool is_escape = step.substr(at, 2) == "~0" || step.substr(at, 2) == "~1";
        key += is_escape && step[at + 1] == '1' ? '/' : step[at];
        at += is_escape ? 1 : 0;
    }
    return key;
}

Result<const Json*> follow_pointer(const Json& root, std::string_view pointer) {
    if (!pointer.starts_with('/'))
        return failure("bad-value", "a JSON pointer starts with `/`, as in /Regenerating/0/Amount");
    const Json* value = &root;
    for (std::size_t start = 0; start < pointer.size();) {
        const std::size_t end = std::min(pointer.find('/', start + 1), pointer.size());
        const std::string key = key_in(pointer.substr(start + 1, end - start - 1));
        std::vector<std::string> keys;
        for (const Json* child : value->children)
            keys.emplace_back(value->is(Json::Type::List) ? std::to_string(keys.size()) : std::string{child->key});

        const auto found = std::ranges::find(keys, key);
        if (found == keys.end()) {
            const std::string holder = start == 0 ? "this file" : quote(pointer.substr(0, start));
            const std::string hint = value->is(Json::Type::List) ? fmt::format(": its {} count from 0", keys.size())
                                                                 : did_you_mean(nearest_name(key, keys));
            return failure("missing-reference", fmt::format("{} has no {}{}", holder, quote(key), hint),
                           value->span.location());
        }
        value = value->children[static_cast<std::size_t>(found - keys.begin())];
        start = end;
    }
    return value;
}

/// If the asset has the value from elsewhere, the error says where that is written.
Diagnostic with_origin(Diagnostic error, const Assets& assets, const AssetName& asset, std::string_view pointer) {
    for (const AssetValue& value : asset_values(assets, asset).value_or(std::vector<AssetValue>{}))
        if (value.pointer == pointer)
            error.message += fmt::format("; the {} that {} has there is written at {}:{}", value.text, quote(asset.id),
                                         value.where.file, value.where.line);
    return error;
}

std::uint64_t digest_of(const std::string& name, std::string bytes) {
    const std::uint64_t of_bytes = hash_bytes(bytes, 0);
    if (!fold(name).ends_with(".json")) return of_bytes;
    Source source{name, std::move(bytes)};
    Arena arena;
    Findings unreported;
    std::size_t budget = limits::pack_values;
    const Result<const Json*> root = parse_json(source, arena, unreported, budget);
    return root ? hash_of(**root) : of_bytes;
}

}  // namespace
}  // namespace detail

using detail::AssetData;

std::string_view noun_for(AssetKind kind) { return detail::info(kind).noun; }

std::vector<AssetName> own_assets(const Assets& assets) {
    std::vector<AssetName> names;
    for (const detail::KindInfo& kind : detail::asset_kinds)
        for (const detail::AssetFile& file : AssetData::of(assets).library->shelf(kind.kind).files)
            if (!file.source->quiet) names.push_back({kind.kind, file.id});
    return names;
}

std::vector<AssetName> assets_called(const Assets& assets, std::string_view id) {
    const AssetData& data = AssetData::of(assets);
    std::vector<AssetName> names;
    for (const detail::KindInfo& kind : detail::asset_kinds)
        if (const auto index = data.library->shelf(kind.kind).ids.find(id))
            names.push_back({kind.kind, data.id(kind.kind, *index)});
    return names;
}

Result<Assets> with_number(const Assets& assets, const AssetName& asset, std::string_view pointer, double number) {
    if (!std::isfinite(number)) throw UsageError("the number must be finite");
    const AssetData& data = AssetData::of(assets);
    const auto index = data.find(asset.kind, asset.id);
    if (!index) return tl::unexpected{index.error()};
    const detail::AssetFile& file = data.library->shelf(asset.kind).files[*index];
    const Result<const detail::Json*> value = detail::follow_pointer(*file.root, pointer);
    if (!value) return tl::unexpected{detail::with_origin(value.error(), assets, asset, pointer)};
    const detail::Span& span = (*value)->span;
    if (!(*value)->is(detail::Json::Type::Number))
        return detail::failure("wrong-type",
                               fmt::format("{} is {}, not a number", detail::quote(pointer), describe((*value)->type)),
                               span.location());

    std::string text = file.source->text;
    text.replace(span.offset, span.length, fmt::to_string(number));
    const auto library = detail::Library::edit(data.library, asset.kind, *index, std::move(text));
    if (!library) return tl::unexpected{library.error()};
    return Assets{detail::build_assets(*library, data.registry)};
}

Result<std::vector<OtherFile>> other_files(const Pack& pack) {
    constexpr std::uint64_t most_gibibytes = 4;
    detail::PackListing listing;
    std::vector<Diagnostic> overlooked;
    const auto assets = detail::read_pack(pack, overlooked, &listing);
    if (!assets) return tl::unexpected{assets.error()};
    std::set<std::string_view> loaded;
    for (const detail::RawFile& file : *assets) loaded.insert(file.name);

    std::vector<OtherFile> files;
    std::uint64_t total = 0;
    for (const PackSource::File& file : listing.files) {
        if (loaded.contains(listing.name_of(file))) continue;
        files.push_back({file.path, file.size});
        total += file.size <= detail::limits::file_bytes ? file.size : 0;
    }
    if (total > most_gibibytes << 30U)
        return detail::failure("limit", fmt::format("at most {} GiB of a pack's files can be compared", most_gibibytes),
                               {listing.name});

    for (OtherFile& file : files) {
        if (file.size > detail::limits::file_bytes) continue;
        Result<std::string> bytes = listing.source->read({listing.root + file.path, file.size});
        if (!bytes) return detail::failure(bytes.error().code, bytes.error().message, {listing.name_of({file.path})});
        file.digest = detail::digest_of(file.path, std::move(*bytes));
    }
    std::ranges::sort(files, {}, &OtherFile::path);
    return files;
}

}  // namespace tickwell
