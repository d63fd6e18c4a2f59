#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "ecs/store_core.hpp"
#include "stats/facts.hpp"
#include "stats/stat_table.hpp"
#include "time/time_module.hpp"

namespace tickwell::detail {

/// Damage, death and respawn, with the hooks by which later modules take part.
class Vitals {
public:
    Vitals(StoreCore& core, const StatCatalogue& catalogue, StatTable& table, Facts& facts, const TimeModule& time);

    [[nodiscard]] bool alive(Slot slot) const { return !facts_.has(slot, Mark::Dead); }
    [[nodiscard]] bool can_be_hurt(Slot slot) const {
        return catalogue_.life && alive(slot) &&
               (!facts_.has(slot, Mark::Invulnerable) || catalogue_[*catalogue_.life].ignore_invulnerability);
    }
    /// Without an attacker, a death is put down to `owner`, who is not drawn into combat.
    bool damage(Slot slot, float amount, std::optional<Slot> attacker, const std::optional<Uuid>& owner = {});
    /// Asks for the memory that `damage` touches besides Health.
    void fetch(Slot slot) const {
        for (const Stamp stamp : {Stamp::Damage, Stamp::Combat}) {
            facts_.stamps(stamp).times.fetch(slot);
            facts_.stamps(stamp).fresh.fetch(slot);
        }
    }
    void respawn(Slot slot);
    void revive(Slot slot, float life);
    void kill(Slot slot);
    /// Throws UsageError if no stat means life.
    void require_life() const {
        if (!catalogue_.life) throw_usage("nobody can be hurt in this world, since no stat means life");
    }
    void set_flag(Slot slot, Flag flag, bool on);

    std::function<void(Slot, std::optional<Slot> attacker)> on_damage;
    /// If there is one, Actor::damage goes through it and not straight to `damage`.
    std::function<bool(Slot, float amount, std::optional<Slot> attacker)> route;
    /// In the order of the modules.
    std::vector<std::function<void(Slot)>> on_death;
    /// Runs once the entity is alive, before its stats are reset.
    std::function<void(Slot)> on_respawn;

private:
    void die(Slot slot);
    void set_alive(Slot slot, bool is_alive);

    StoreCore& core_;
    const StatCatalogue& catalogue_;
    StatTable& table_;
    Facts& facts_;
    const TimeModule& time_;
    const Duration& now_;
    Channel<Died>& deaths_;
};

}  // namespace tickwell::detail
