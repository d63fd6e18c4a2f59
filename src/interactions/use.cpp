#include <fmt/format.h>

#include <tickwell/effects.hpp>

#include "interactions/interactions_module.hpp"

namespace tickwell {

namespace {

/// A root with that id, or else an interaction.
Result<const detail::Step*> find_chain(const detail::Runner& runner, std::string_view id) {
    const auto& data = detail::AssetData::of(runner.stats.assets);
    const auto is_known = [&](AssetKind kind) { return data.library->shelf(kind).ids.find(id).has_value(); };
    const AssetKind kind = is_known(AssetKind::RootInteraction) ? AssetKind::RootInteraction : AssetKind::Interaction;
    const auto index = data.find(kind, id);
    if (index) return &runner.program.file(kind, *index);
    const bool has_advice = is_known(kind) || !index.error().fix.empty();
    return tl::unexpected{has_advice ? index.error() : data.find(AssetKind::RootInteraction, id).error()};
}

}  // namespace

Result<> Effects::use(std::string_view interaction, std::optional<Entity> target) {
    const auto [effects, user] = detail::to_write<detail::EffectsModule>(module_, entity_);
    detail::Runner& runner = effects.core.module<detail::InteractionsModule>().runner;
    const detail::EntityTable& entities = runner.core.entities;
    const detail::Identity aimed_at = entities.identity(entities.slot_of(target.value_or(entity_)));
    const auto root = find_chain(runner, interaction);
    if (!root) return tl::unexpected{root.error()};

    const Duration now = runner.moment();
    const Duration left = runner.cooldowns.ready_at(user, **root, detail::Cooldowns::Start::Other, now) - now;
    if (left > Duration{})
        return detail::failure("refused", fmt::format("the cooldown {} has {:g} s left",
                                                      detail::quote((*root)->timer.text), to_seconds(left)));

    detail::Start start{.root = **root, .user = user, .tool = runner.tool_in(user, GearSlot::Weapon)};
    // In edition 1 a chain with no other target has its user.
    if (target || !runner.is_timed) {
        start.target = aimed_at;
        start.targets = {&aimed_at, 1};
    }
    runner.start_and_run(start);
    return {};
}

}  // namespace tickwell
