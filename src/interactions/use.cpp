#include <tickwell/effects.hpp>

#include "interactions/interactions_module.hpp"
#include "save/recorded_calls.hpp"

namespace tickwell {

namespace {

/// A root with that id, or else an interaction.
Result<const detail::Step*> find_chain(const detail::Runner& runner, RootId root) {
    const auto& data = detail::AssetData::of(runner.stats.assets);
    const auto handle = static_cast<std::uint64_t>(root);
    const bool is_interaction = !data.library->shelf(AssetKind::RootInteraction).by_handle.contains(handle) &&
                                data.library->shelf(AssetKind::Interaction).by_handle.contains(handle);
    const AssetKind kind = is_interaction ? AssetKind::Interaction : AssetKind::RootInteraction;
    const auto index = data.find_handle(kind, handle);
    if (!index) return tl::unexpected{index.error()};
    return &runner.program.file(kind, *index);
}

bool is_own_games_ability(const detail::Runner& runner, const detail::Step& root) {
    return !runner.stats.assets.load_options().built_in && root.source && root.source->find("Cooldown");
}

Result<> start_chain(const detail::ModuleCell* cell, Entity entity, const Result<RootId>& id,
                     std::optional<Entity> target, std::shared_ptr<ChainOutcome> outcome) {
    const auto [effects, user] = detail::to_write<detail::EffectsModule>(cell, entity);
    detail::Runner& runner = effects.core.module<detail::InteractionsModule>().runner;
    const detail::EntityTable& entities = runner.core.entities;
    const detail::Identity aimed_at = entities.identity(entities.slot_of(target.value_or(entity)));
    if (!id) return tl::unexpected{id.error()};
    const auto root = find_chain(runner, *id);
    if (!root) return tl::unexpected{root.error()};

    if (!runner.is_timed && is_own_games_ability(runner, **root))
        return detail::failure("needs-edition-2",
                               "an ability would cost, and do nothing, without WorldOptions::edition 2");

    const Duration now = runner.moment();
    const Duration left = runner.cooldowns.ready_at(user, **root, detail::Cooldowns::Start::Other, now) - now;
    if (left > Duration{}) return tl::unexpected{detail::explain_cooldown(**root, left)};

    detail::Start start{
        .root = **root, .user = user, .tool = runner.tool_in(user, GearSlot::Weapon), .outcome = std::move(outcome)};
    // In edition 1 a chain with no other target has its user.
    if (target || !runner.is_timed) {
        start.target = aimed_at;
        start.targets = {&aimed_at, 1};
    }
    runner.start_and_run(start);
    return {};
}

}  // namespace

Result<> Effects::use(std::string_view interaction, std::optional<Entity> target) {
    if (is_recorded(module_)) return recorded<&Effects::use>(module_, *this, entity_, interaction, target);
    return start_chain(module_, entity_, module_->as<detail::EffectsModule>().stats.assets.find_root(interaction),
                       target, nullptr);
}

Result<ChainOutcome> Effects::start(std::string_view root, std::optional<Entity> target) {
    const Result<RootId> found =
        detail::to_read<detail::EffectsModule>(module_, entity_).module.stats.assets.find_root(root);
    if (!found) return tl::unexpected{found.error()};
    return start(*found, target);
}

Result<ChainOutcome> Effects::start(RootId root, std::optional<Entity> target) {
    if (is_recorded(module_)) return recorded<detail::overload::start>(module_, *this, entity_, root, target);
    const auto outcome = std::make_shared<ChainOutcome>();
    if (const Result<> started = start_chain(module_, entity_, root, target, outcome); !started)
        return tl::unexpected{started.error()};
    return *outcome;
}

}  // namespace tickwell
