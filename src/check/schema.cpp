#include <fmt/format.h>

#include <tickwell/check.hpp>

#include "check/game_schema.hpp"
#include "damage/read_damage.hpp"
#include "effects/read_effects.hpp"
#include "gear/read_items.hpp"
#include "interactions/read_interactions.hpp"
#include "interactions/step_types.hpp"
#include "npc/groups.hpp"
#include "npc/read_roles.hpp"
#include "pack/gameplay_config.hpp"
#include "stats/read_stats.hpp"
#include "world/loading.hpp"

namespace tickwell {
namespace {

// Each reading function needs somewhere to put what it reads, though a description reads nothing.
void describe_effect(detail::Fields& fields, detail::SchemaBuilder& builder) {
    detail::EffectDef effect;
    read_effect(fields, effect);
    builder.is_later_pass = true;
    detail::Protection protection;
    detail::Calculator pulse;
    read_effect_damage(fields, protection, pulse);
}

void describe_item(detail::Fields& fields, detail::SchemaBuilder& builder) {
    detail::ItemDef item;
    read_item(fields, item, "");
    builder.is_later_pass = true;
    detail::Protection protection;
    read_item_protection(fields, protection);
    detail::ItemUse use;
    read_item_use(fields, use);
}

void describe_asset(AssetKind kind, detail::Fields& fields, detail::SchemaBuilder& builder) {
    if (kind != AssetKind::Role) fields.accept_parent();
    detail::StatDef stat;
    detail::CauseDef cause;
    detail::ProjectileDef projectile;
    detail::AttitudeGroupDef attitudes;
    switch (kind) {
        case AssetKind::Stat: return read_stat(fields, stat);
        case AssetKind::Effect: return describe_effect(fields, builder);
        case AssetKind::Item: return describe_item(fields, builder);
        case AssetKind::RootInteraction:
        case AssetKind::Interaction: return describe_interaction(fields);
        case AssetKind::Role: return describe_role(fields);
        case AssetKind::Config: return void(read_config(fields));
        case AssetKind::DamageCause: return read_cause(fields, cause);
        case AssetKind::ProjectileConfig:
        case AssetKind::Projectile: return read_projectile(timed_reader(fields.loader()), fields, kind, projectile);
        case AssetKind::NpcGroup: return describe_group(fields);
        case AssetKind::AttitudeGroup: return read_attitude_group(fields, attitudes);
    }
}

}  // namespace

Schema schema(AssetKind kind, const Registry& registry) {
    detail::Loader loader{std::make_shared<const detail::Library>(), std::make_shared<const Registry>(registry)};
    prepare_modules(loader, {});
    detail::SchemaDefinitions definitions;
    detail::SchemaBuilder builder{definitions, kind == AssetKind::Role};
    detail::Fields fields{loader, builder};
    describe_asset(kind, fields, builder);
    const auto& kinds = detail::Vocabulary::game().kinds;
    const auto game_kind =
        std::ranges::find(kinds, std::optional{kind}, [](const auto& entry) { return entry.second.loaded_as; });
    builder.cases.push_back(detail::describe_game_kind(game_kind->second, definitions));
    const detail::KindInfo& info = detail::info(kind);
    return {fmt::format("Server/{}", info.folder), builder.document(info.noun, kind == AssetKind::Stat).text()};
}

std::vector<Schema> all_schemas(const Registry& registry) {
    std::vector<Schema> schemas;
    schemas.reserve(detail::asset_kinds.size());
    for (const detail::KindInfo& info : detail::asset_kinds) schemas.push_back(schema(info.kind, registry));
    for (const auto& [name, kind] : detail::Vocabulary::game().kinds) {
        if (kind.loaded_as || !kind.spec) continue;
        detail::SchemaDefinitions definitions;
        detail::SchemaBuilder builder{definitions};
        builder.cases.push_back(describe_game_kind(kind, definitions));
        schemas.push_back({fmt::format("Server/{}", kind.folder), builder.document(name, false).text()});
    }
    return schemas;
}

}  // namespace tickwell
