#include <tickwell/combat.hpp>

#include "interactions/interactions_module.hpp"
#include "interactions/step_types.hpp"
#include "save/recorded_calls.hpp"

namespace tickwell {

using detail::InteractionsModule;

namespace {

void require_combat(const InteractionsModule& module) {
    if (!module.runner.is_timed) detail::throw_usage("buttons and causes of damage need WorldOptions::edition 2");
}

detail::Viewed<InteractionsModule> fighter_to_write(const detail::ModuleCell* cell, Entity entity) {
    require_combat(cell->as<InteractionsModule>());
    return detail::to_write<InteractionsModule>(cell, entity);
}

detail::Viewed<const InteractionsModule> fighter_to_read(const detail::ModuleCell* cell, Entity entity) {
    require_combat(cell->as<InteractionsModule>());
    return detail::to_read<InteractionsModule>(cell, entity);
}

Button checked(Button button) {
    if (button > Button::Use) detail::throw_usage("there is no such button");
    return button;
}

detail::PressOrder to_request(const detail::EntityTable& entities, Button button, const PressOptions& options) {
    if (options.hold < Duration{}) detail::throw_usage("a hold must be 0 or more");
    detail::PressOrder request{
        checked(button), {}, std::min(options.hold, max_duration), detail::require_finite(options.bearing)};
    std::set<Entity> seen;
    for (const Entity target : options.targets)
        if (options.targets.size() == 1 || seen.insert(target).second)
            request.targets.push_back(entities.identity(entities.slot_of(target)));
    return request;
}

bool has_only_failed(const ChainOutcome& outcome) {
    return outcome.state == ChainOutcome::State::Failed && !outcome.has_acted && outcome.failure.has_value();
}

}  // namespace

Combat::Combat(Store& store, Entity entity)
    : module_(&detail::StoreCore::of(store).cell<InteractionsModule>()), entity_(entity) {}

Result<ChainOutcome> Combat::press(Button button, const PressOptions& options) {
    if (is_recorded(module_)) return recorded<&Combat::press>(module_, *this, entity_, button, options);
    const auto [module, slot] = fighter_to_write(module_, entity_);
    const detail::PressOrder request = to_request(module.core.entities, button, options);
    const auto binding = module.buttons.require_binding(slot, button);
    if (!binding) return tl::unexpected{binding.error()};
    if (const auto refusals = module.buttons.refusals(slot, *binding); !refusals.empty())
        return tl::unexpected{refusals.front()};

    std::optional<detail::CooldownTimer> unspent;
    if (options.refuse_if_failed) unspent = module.runner.cooldowns.copy(slot, binding->root, module.runner.moment());
    detail::Strand* strand = module.buttons.press(slot, *binding, request);
    if (!strand) return detail::failure("busy", "it runs as many chains as an entity may");
    const auto outcome = strand->chain->outcome = std::make_shared<ChainOutcome>();
    module.attacks.reconsider(slot);
    module.runner.wake(*strand);
    const bool must_flush = module.runner.run_due_unflushed();

    const bool is_refused = unspent && has_only_failed(*outcome);
    if (is_refused) module.buttons.take_back(slot, *unspent);
    if (must_flush) module.core.flush();
    if (is_refused && outcome->failure) return tl::unexpected{*outcome->failure};
    return *outcome;
}

void Combat::release(Button button) {
    if (is_recorded(module_)) return recorded<&Combat::release>(module_, *this, entity_, button);
    const auto [module, slot] = fighter_to_write(module_, entity_);
    module.buttons.release(slot, checked(button));
    module.runner.run_due();
}

void Combat::cancel_chains() {
    if (is_recorded(module_)) return recorded<&Combat::cancel_chains>(module_, *this, entity_);
    const auto [module, slot] = fighter_to_write(module_, entity_);
    module.runner.strands.cancel_if(slot, [](const detail::Strand&) { return true; });
    module.runner.run_due();
}

Result<> Combat::attack(Button button, const PressOptions& options) {
    if (is_recorded(module_)) return recorded<&Combat::attack>(module_, *this, entity_, button, options);
    if (options.refuse_if_failed) detail::throw_usage("refuse_if_failed is for a single press");
    const auto [module, slot] = fighter_to_write(module_, entity_);
    const detail::PressOrder request = to_request(module.core.entities, button, options);
    if (const auto binding = module.buttons.require_binding(slot, button); !binding)
        return tl::unexpected{binding.error()};
    const auto& vitals = module.runner.stats.vitals;
    if (!vitals.alive(slot)) return detail::failure("dead", "it is dead");
    const auto is_foe = [&, slot = slot](detail::Identity target) {
        return target.slot != slot && vitals.alive(target.slot);
    };
    if (std::ranges::none_of(request.targets, is_foe))
        return detail::failure("no-target", "it has no living target but itself");
    module.attacks.add(slot, request, module.runner.moment());
    module.attacks.reconsider(slot);
    module.runner.run_due();
    return {};
}

void Combat::stop_attacking() {
    if (is_recorded(module_)) return recorded<&Combat::stop_attacking>(module_, *this, entity_);
    const auto [module, slot] = fighter_to_write(module_, entity_);
    module.attacks.end(slot);
}

bool Combat::attacking() const {
    const auto [module, slot] = fighter_to_read(module_, entity_);
    return module.attacks.of(slot) != nullptr;
}

bool Combat::busy() const {
    const auto [module, slot] = fighter_to_read(module_, entity_);
    return module.buttons.is_busy(slot);
}

Result<Duration> Combat::ready_at(Button button) const {
    const auto [module, slot] = fighter_to_read(module_, entity_);
    const auto binding = module.buttons.require_binding(slot, checked(button));
    if (!binding) return tl::unexpected{binding.error()};
    return module.buttons.ready_at(slot, *binding);
}

bool Combat::damage(float amount, std::string_view cause, std::optional<Entity> source, float bearing) {
    if (is_recorded(module_)) return recorded<&Combat::damage>(module_, *this, entity_, amount, cause, source, bearing);
    const auto [module, slot] = fighter_to_write(module_, entity_);
    if (detail::require_finite(amount) < 0) detail::throw_usage("damage must be 0 or more");
    module.runner.stats.vitals.require_life();
    detail::Blow blow{.target = slot, .bearing = detail::require_finite(bearing)};
    if (source) blow.source = module.core.entities.slot_of(*source);
    const bool landed = module.runner.pipeline.deal(amount, cause, blow).landed;
    module.runner.run_due();
    return landed;
}

Result<> Combat::land(const Shot& shot, std::optional<Entity> hit, float bearing) {
    if (is_recorded(module_)) return recorded<&Combat::land>(module_, *this, entity_, shot, hit, bearing);
    const auto [module, slot] = fighter_to_write(module_, entity_);
    const detail::EntityTable& entities = module.core.entities;
    const detail::Identity target = hit ? entities.identity(entities.slot_of(*hit)) : detail::Identity{};
    detail::require_finite(bearing);

    const detail::InteractionCatalogue& catalogue = module.runner.catalogue;
    const detail::ProjectileDef* projectile = catalogue.projectiles_by_key.find(shot.projectile);
    const detail::Chain::Tool tool{catalogue.vars_by_key.find(shot.vars), shot.broken};
    if (!projectile || (shot.vars != 0 && !tool.vars))
        return detail::failure("missing-reference", "the packs no longer have this shot's projectile, or its item");
    land_projectile(module.runner, *projectile, {slot, target, bearing}, tool);
    module.runner.run_due();
    return {};
}

}  // namespace tickwell
