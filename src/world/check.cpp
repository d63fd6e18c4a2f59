#include <fmt/format.h>

#include <tickwell/check.hpp>

#include "effects/read_effects.hpp"
#include "gear/read_items.hpp"
#include "interactions/read_interactions.hpp"
#include "npc/read_roles.hpp"
#include "pack/gameplay_config.hpp"
#include "stats/read_stats.hpp"
#include "world/loading.hpp"

namespace tickwell {
namespace {

void describe_asset(AssetKind kind, detail::Fields& fields) {
    if (kind == AssetKind::Role) return detail::describe_role(fields);
    fields.accept_parent();
    if (detail::StatDef stat; kind == AssetKind::Stat)
        read_stat(fields, stat);
    else if (detail::EffectDef effect; kind == AssetKind::Effect)
        read_effect(fields, effect);
    else if (detail::ItemDef item; kind == AssetKind::Item)
        read_item(fields, item, "");
    else if (detail::InteractionDef interaction; kind == AssetKind::Interaction || kind == AssetKind::RootInteraction)
        read_interaction(fields, interaction);
    else
        read_config(fields);
}

}  // namespace

Result<std::vector<Diagnostic>> check_packs(const std::vector<Pack>& packs, const Registry& registry) {
    const auto library = detail::Library::open(packs);
    if (!library) return tl::unexpected{library.error()};
    return detail::build_assets(*library, std::make_shared<const Registry>(registry))->diagnostics;
}

std::vector<std::string> finding_codes() {
    return {detail::finding_code_table.begin(), detail::finding_code_table.end()};
}

Schema schema(AssetKind kind, const Registry& registry) {
    detail::Loader loader{std::make_shared<const detail::Library>(), std::make_shared<const Registry>(registry)};
    prepare_modules(loader, {});
    detail::SchemaDefinitions definitions;
    detail::SchemaBuilder builder{definitions, kind == AssetKind::Role};
    detail::Fields fields{loader, builder};
    describe_asset(kind, fields);
    const detail::KindInfo& info = detail::info(kind);
    return {fmt::format("Server/{}", info.folder), builder.document(info.noun, kind == AssetKind::Stat).text()};
}

}  // namespace tickwell
