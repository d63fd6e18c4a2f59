#include "stats/vitals.hpp"

namespace tickwell::detail {

Vitals::Vitals(StoreCore& core, const StatCatalogue& catalogue, StatTable& table, Facts& facts, const TimeModule& time)
    : core_(core),
      catalogue_(catalogue),
      table_(table),
      facts_(facts),
      time_(time),
      now_(time.now),
      deaths_(core.channel<Died>()) {
    table.on_health_at_min = [this](Slot slot) { die(slot); };
}

bool Vitals::damage(Slot slot, float amount, std::optional<Slot> attacker, const std::optional<Uuid>& owner) {
    if (!can_be_hurt(slot)) return false;
    facts_.stamp(slot, Stamp::Damage, now_);
    facts_.stamp(slot, Stamp::Combat, now_);
    if (attacker) facts_.stamp(*attacker, Stamp::Combat, now_);
    if (on_damage) on_damage(slot, attacker);
    table_.write(slot, *catalogue_.life, Operation::Add, -std::round(amount));
    // That write has just reported the death.
    if (!alive(slot)) core_.destination(deaths_).back().killer_uuid = attacker ? core_.entities.uuid(*attacker) : owner;
    return true;
}

void Vitals::set_alive(Slot slot, bool is_alive) {
    facts_.set_sensed(slot, Mark::Dead, !is_alive);
    facts_.restyled.set(slot);
}

void Vitals::die(Slot slot) {
    if (!alive(slot)) return;
    set_alive(slot, false);
    for (const auto& hook : on_death) hook(slot);
    core_.emit(deaths_, {core_.entities.handle(slot), core_.entities.uuid(slot), std::nullopt, time_.moment()});
}

void Vitals::revive(Slot slot, float life) {
    set_alive(slot, true);
    if (catalogue_.life) table_.write(slot, *catalogue_.life, Operation::Set, life);
}

void Vitals::kill(Slot slot) {
    if (catalogue_.life)
        table_.write(slot, *catalogue_.life, Operation::Minimize);
    else
        die(slot);
}

void Vitals::respawn(Slot slot) {
    set_alive(slot, true);
    if (on_respawn) on_respawn(slot);
    // Attributes come first, since a pool's max may be derived from them.
    if (catalogue_.has_attributes)
        for (const StatId stat : catalogue_.defined_stats)
            if (catalogue_[stat].is_attribute) table_.write(slot, stat, Operation::Reset);
    for (const StatId stat : catalogue_.defined_stats) table_.write(slot, stat, Operation::Reset);
}

void Vitals::set_flag(Slot slot, Flag flag, bool on) {
    const auto mark = static_cast<Mark>(flag);
    if (flag == Flag::Invulnerable) return facts_.set_invulnerable(slot, mark, on);
    const bool ends = !on && facts_.has(slot, mark);
    facts_.set(slot, mark, on);
    if (ends && flag == Flag::Charging) facts_.stamp(slot, Stamp::ChargeEnd, now_);
    constexpr float delay_after_sprint = -0.75F;
    const std::optional<StatId>& delay = catalogue_.stamina_regen_delay;
    if (ends && flag == Flag::Sprinting && delay && facts_.has(slot, Mark::Player) &&
        table_.value(slot, *delay) > delay_after_sprint)
        table_.write(slot, *delay, Operation::Set, delay_after_sprint);
}

}  // namespace tickwell::detail
