#include "net/hud.hpp"

namespace tickwell::detail {
namespace {

std::uint8_t buttons_waiting_for(const InteractionsModule& chains, Slot slot, PlaceKey timer) {
    unsigned buttons = 0;
    for (unsigned button = 0; button < button_names.size(); ++button)
        if (const auto binding = chains.buttons.binding(slot, static_cast<Button>(button));
            binding && binding->root.timer.key == timer)
            buttons |= 1U << button;
    return static_cast<std::uint8_t>(buttons);
}

}  // namespace

packet::Effects effects_packet(const InteractionsModule& chains, Slot slot, NetworkId id, bool only_shared) {
    const EffectsModule& module = chains.runner.effects;
    packet::Effects packet{id};
    for (const ActiveEffects::Instance& instance : module.effects.of(slot))
        if (const EffectDef& effect = module.catalogue.effects[instance.effect]; effect.shared || !only_shared)
            packet.rows.push_back(
                {effect.id, instance.stacks, instance.infinite, std::max(instance.time_left, Duration{})});
    return packet;
}

packet::Gear gear_packet(const InteractionsModule& chains, Slot slot, NetworkId id) {
    const Equipment& equipment = chains.runner.effects.gear.equipment;
    packet::Gear packet{id};
    for (const Equipment::Piece& piece : equipment.of(slot))
        packet.rows.push_back({{piece.place, equipment.names()[piece.name], piece.broken}});
    return packet;
}

packet::Cooldowns cooldowns_packet(const InteractionsModule& chains, Slot slot, NetworkId id) {
    const Duration now = chains.runner.time.now;
    const auto& names = chains.runner.catalogue.timer_names;
    packet::Cooldowns packet{id};
    for (CooldownTimer timer : chains.runner.cooldowns.timers.of(slot)) {
        timer.catch_up(now);
        if (timer.expired(now)) continue;
        packet.rows.push_back({names.contains(timer.key) ? std::string{names.at(timer.key)} : "",
                               buttons_waiting_for(chains, slot, timer.key), timer.length,
                               std::max(timer.ends - now, Duration{}), timer.charges, timer.held,
                               timer.is_full() ? Duration{} : std::max(now - timer.recharge_began, Duration{})});
    }
    // A restore does not keep the order in which they were made.
    std::ranges::sort(packet.rows, {}, [](const packet::Cooldowns::Row& row) { return std::tie(row.id, row.buttons); });
    return packet;
}

void check_packet(const packet::Gear& packet) {
    for (const ReplicatedGear& piece : packet.rows)
        require_sound(piece.slot <= GearSlot::Utility, "gear is in no known slot");
}

void check_packet(const packet::Cooldowns& packet) {
    for (const packet::Cooldowns::Row& row : packet.rows)
        require_sound(row.held <= row.charges.size(), "a cooldown has too many charges");
}

std::vector<ReplicatedEffect> effects_after(const packet::Effects& packet, Duration age) {
    std::vector<ReplicatedEffect> effects;
    effects.reserve(packet.rows.size());
    for (const auto& [id, stacks, infinite, time_left] : packet.rows)
        effects.push_back({id, stacks, infinite ? std::nullopt : std::optional{std::max(time_left - age, Duration{})}});
    return effects;
}

std::vector<ReplicatedCooldown> cooldowns_after(const packet::Cooldowns& packet, Duration age) {
    std::vector<ReplicatedCooldown> cooldowns;
    for (const packet::Cooldowns::Row& row : packet.rows) {
        // Its moments count from when the packet was made.
        CooldownTimer timer{
            .ends = row.time_left, .charges = row.charges, .held = row.held, .recharge_began = -row.recharged};
        timer.catch_up(age);
        if (timer.expired(age)) continue;

        ReplicatedCooldown& shown = cooldowns.emplace_back(ReplicatedCooldown{
            .id = row.id, .time_left = std::max(timer.ready_at() - age, Duration{}), .length = row.length});
        for_each_bit(row.buttons % (1U << button_names.size()), 0,
                     [&](Slot button) { shown.buttons.push_back(static_cast<Button>(button)); });
        if (!timer.has_charges()) continue;
        shown.charges = timer.held;
        shown.max_charges = static_cast<std::uint32_t>(timer.charges.size());
    }
    return cooldowns;
}

}  // namespace tickwell::detail
