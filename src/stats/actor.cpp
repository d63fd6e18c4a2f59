#include <fmt/format.h>

#include <tickwell/actor.hpp>

#include "save/recorded_calls.hpp"
#include "stats/stats_module.hpp"

namespace tickwell {

using detail::Mark;
using detail::StatsModule;
using detail::to_read;
using detail::to_write;

namespace {

bool has_mark(const detail::ModuleCell* cell, Entity entity, Mark mark) {
    const auto [stats, slot] = to_read<StatsModule>(cell, entity);
    return stats.facts.has(slot, mark);
}

Flag known(Flag flag) {
    if (flag > Flag::Invulnerable) detail::throw_usage("that is not a Flag");
    return flag;
}

}  // namespace

Actor::Actor(Store& store, Entity entity) : Actor(&detail::StoreCore::of(store).cell<StatsModule>(), entity) {}

bool Actor::alive() const { return !has_mark(module_, entity_, Mark::Dead); }
bool Actor::is_player() const { return has_mark(module_, entity_, Mark::Player); }
bool Actor::invulnerable() const { return has_mark(module_, entity_, Mark::Invulnerable); }
bool Actor::flag(Flag flag) const { return has_mark(module_, entity_, static_cast<Mark>(known(flag))); }

GameMode Actor::game_mode() const {
    return has_mark(module_, entity_, Mark::Creative) ? GameMode::Creative : GameMode::Adventure;
}

bool Actor::damage(float amount, std::optional<Entity> attacker) {
    if (is_recorded(module_)) return recorded<&Actor::damage>(module_, *this, entity_, amount, attacker);
    const auto [stats, slot] = to_write<StatsModule>(module_, entity_);
    if (detail::require_finite(amount) < 0) detail::throw_usage("damage cannot be negative");
    stats.vitals.require_life();
    const auto source = attacker ? std::optional{stats.core.entities.slot_of(*attacker)} : std::nullopt;
    if (!stats.vitals.route) return stats.vitals.damage(slot, amount, source);
    const bool landed = stats.vitals.route(slot, amount, source);
    stats.core.flush();
    return landed;
}

void Actor::respawn() {
    if (is_recorded(module_)) return recorded<&Actor::respawn>(module_, *this, entity_);
    const auto [stats, slot] = to_write<StatsModule>(module_, entity_);
    stats.vitals.respawn(slot);
}

bool Actor::revive(float health) {
    if (is_recorded(module_)) return recorded<&Actor::revive>(module_, *this, entity_, health);
    const auto [stats, slot] = to_write<StatsModule>(module_, entity_);
    detail::require_finite(health);
    if (const std::optional<StatId> life = stats.catalogue.life)
        if (const detail::Bounds bounds = stats.table.bounds(slot, *life); bounds.clamp(health) == bounds.min)
            throw UsageError(fmt::format("{} of {} would leave it dead: that must be above the min, {}", health,
                                         detail::quote(stats.catalogue[*life].id), bounds.min));
    if (stats.vitals.alive(slot)) return false;
    stats.vitals.revive(slot, health);
    return true;
}

void Actor::set_flag(Flag flag, bool on) {
    if (is_recorded(module_)) return recorded<&Actor::set_flag>(module_, *this, entity_, flag, on);
    const auto [stats, slot] = to_write<StatsModule>(module_, entity_);
    stats.vitals.set_flag(slot, known(flag), on);
}

bool Actor::stand_in(std::string_view name) const {
    const auto [stats, slot] = to_read<StatsModule>(module_, entity_);
    return stats.facts.stand_in(slot, name);
}

void Actor::set_stand_in(std::string_view name, bool on) {
    if (is_recorded(module_)) return recorded<&Actor::set_stand_in>(module_, *this, entity_, name, on);
    const auto [stats, slot] = to_write<StatsModule>(module_, entity_);
    stats.facts.set_stand_in(slot, name, on);
}

std::string Actor::environment() const {
    const auto [stats, slot] = to_read<StatsModule>(module_, entity_);
    return stats.facts.environment(slot);
}

void Actor::set_environment(std::string_view id) {
    if (is_recorded(module_)) return recorded<&Actor::set_environment>(module_, *this, entity_, id);
    const auto [stats, slot] = to_write<StatsModule>(module_, entity_);
    stats.facts.set_environment(slot, id);
}

void Actor::set_game_mode(GameMode mode) {
    if (is_recorded(module_)) return recorded<&Actor::set_game_mode>(module_, *this, entity_, mode);
    const auto [stats, slot] = to_write<StatsModule>(module_, entity_);
    if (!is_player()) throw UsageError("only a player has a game mode");
    stats.facts.set(slot, Mark::Creative, mode == GameMode::Creative);
}

Position Actor::position() const {
    const auto [stats, slot] = to_read<StatsModule>(module_, entity_);
    return stats.facts.position(slot);
}

void Actor::set_position(Position position) {
    if (is_recorded(module_)) return recorded<&Actor::set_position>(module_, *this, entity_, position);
    const auto [stats, slot] = to_write<StatsModule>(module_, entity_);
    for (const double coordinate : {position.x, position.y, position.z}) detail::require_finite(coordinate);
    stats.facts.move(slot, position);
}

}  // namespace tickwell
