#include "pack/asset_data.hpp"

#include <fmt/format.h>

namespace tickwell {

Result<detail::AssetIndex> detail::AssetData::find(AssetKind kind, std::string_view id) const {
    const Names& ids = library->shelf(kind).ids;
    const auto index = ids.find(id);
    if (!index) {
        const std::string nearest = nearest_name(id, ids.all());
        auto error = failure("missing-reference",
                             fmt::format("no pack has the {} {}{}", info(kind).noun, quote(id), did_you_mean(nearest)));
        error.value().fix = nearest;
        return error;
    }
    if (const auto& fault = faults[kind][*index])
        return failure("broken-asset",
                       fmt::format("the {} {} was left out because of {}:{}:{}: {}", info(kind).noun, quote(id),
                                   fault->where.file, fault->where.line, fault->where.column, fault->message));
    return *index;
}

Result<detail::AssetIndex> detail::AssetData::find_handle(AssetKind kind, std::uint64_t handle) const {
    const auto& indices = library->shelf(kind).by_handle;
    const auto found = indices.find(handle);
    if (found == indices.end())
        return failure("missing-reference", fmt::format("this world's packs have no {} with that id", info(kind).noun));
    if (!usable(kind, found->second)) return find(kind, id(kind, found->second));
    return found->second;
}

Result<EffectId> Assets::find_effect(std::string_view id) const {
    if (const auto index = data_->find(AssetKind::Effect, id); !index) return tl::unexpected{index.error()};
    return EffectId{detail::handle_of(id)};
}

Result<ItemId> Assets::find_item(std::string_view id) const {
    if (const auto index = data_->find(AssetKind::Item, id); !index) return tl::unexpected{index.error()};
    return ItemId{detail::handle_of(id)};
}

Result<RootId> Assets::find_root(std::string_view id) const {
    const auto is_known = [&](AssetKind kind) { return data_->library->shelf(kind).ids.find(id).has_value(); };
    const AssetKind kind = is_known(AssetKind::RootInteraction) ? AssetKind::RootInteraction : AssetKind::Interaction;
    const auto index = data_->find(kind, id);
    if (index) return RootId{detail::handle_of(id)};
    const bool has_advice = is_known(kind) || !index.error().fix.empty();
    return tl::unexpected{has_advice ? index.error() : data_->find(AssetKind::RootInteraction, id).error()};
}

Result<std::string> Assets::find(AssetKind kind, std::string_view id) const {
    const auto index = data_->find(kind, id);
    if (!index) return tl::unexpected{index.error()};
    return data_->id(kind, *index);
}

std::vector<std::string> Assets::ids(AssetKind kind, bool with_bases) const {
    std::vector<std::string> usable;
    for (detail::AssetIndex index = 0; index < data_->faults[kind].size(); ++index)
        if (data_->usable(kind, index) && (with_bases || !data_->library->shelf(kind).files[index].source->quiet))
            usable.push_back(data_->id(kind, index));
    return usable;
}

const LoadOptions& Assets::load_options() const { return data_->library->options(); }
std::span<const std::string> Assets::stand_ins() const { return data_->stand_ins.all(); }
std::span<const std::string> Assets::narrowed_stand_ins() const { return data_->narrowed_stand_ins.all(); }
std::span<const std::string> Assets::role_words() const { return data_->role_words.all(); }
std::span<const Diagnostic> Assets::diagnostics() const { return data_->diagnostics; }

}  // namespace tickwell
