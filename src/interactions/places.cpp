#include "interactions/places.hpp"

namespace tickwell::detail {

namespace {

void add_keys(const Json& value, PlaceKey key, std::unordered_map<std::uint32_t, PlaceKey>& keys) {
    keys.try_emplace(value.span.offset, key);
    for (std::size_t index = 0; index < value.children.size(); ++index) {
        const Json& child = *value.children[index];
        if (child.is(Json::Type::Object) || child.is(Json::Type::List) || child.is(Json::Type::Text))
            add_keys(child, value.is(Json::Type::List) ? random_word(key, index) : hash_bytes(child.key, key), keys);
    }
}

}  // namespace

PlaceKey key_of(std::string_view space, std::string_view id) { return hash_bytes(fold(id), hash_bytes(space)); }

Places::Places(const Library& library) {
    for (const KindInfo& kind : asset_kinds)
        for (const AssetFile& file : library.shelf(kind.kind).files)
            files_.try_emplace(file.source, File{kind.kind, &file});
}

PlaceKey Places::key_at(const Span& span) {
    const auto found = files_.find(span.source);
    if (found == files_.end() || !found->second.file->root) return 0;
    auto& [kind, file, keys] = found->second;
    if (keys.empty()) add_keys(*file->root, key_of(info(kind).folder, file->id), keys);
    const auto key = keys.find(span.offset);
    return key == keys.end() ? 0 : key->second;
}

const AssetFile& Places::file_at(const Span& span) const { return *files_.at(span.source).file; }

}  // namespace tickwell::detail
