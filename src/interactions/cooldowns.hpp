#pragma once

#include "core/slot_lists.hpp"
#include "interactions/agenda.hpp"
#include "interactions/program.hpp"

namespace tickwell::detail {

/// One cooldown of one entity. It holds moments and not countdowns, so no tick visits it: it is brought up to date
/// when somebody asks.
struct CooldownTimer {
    /// With fewer than two entries, charges make no difference.
    [[nodiscard]] bool has_charges() const { return charges.size() >= 2; }
    [[nodiscard]] bool is_full() const { return !has_charges() || held == charges.size(); }
    /// Gives back the charges that have returned by then.
    void catch_up(Duration moment);
    /// These need it caught up. An expired timer counts as none.
    [[nodiscard]] bool expired(Duration moment) const { return ends <= moment && is_full(); }
    [[nodiscard]] Duration ready_at() const;

    PlaceKey key = 0;
    Duration length{}, ends{};
    std::vector<Duration> charges{};
    std::uint32_t held = 0;
    Duration recharge_began{};
    bool interrupts_recharge = false;
};

/// The fields of an IncrementCooldown.
struct CooldownChange {
    Duration time{}, charge_time{};
    int charges = 0;
    bool interrupts_recharge = false;
};

/// Every entity's timers.
class Cooldowns {
public:
    /// What a pressed root has if it has no Cooldown.
    static constexpr Duration usual_length = std::chrono::milliseconds{350};

    /// Whether a root that has no Cooldown object has the usual one.
    enum class Start : std::uint8_t { Pressed, Other };

    /// The first moment from `moment` on at which that timer is ready.
    [[nodiscard]] Duration ready_at(Slot slot, PlaceKey timer, Duration moment);
    /// The same for starting a root, which may well check no timer.
    [[nodiscard]] Duration ready_at(Slot slot, const Step& root, Start start, Duration moment);
    /// For a start that `ready_at` allows.
    void spend(Slot slot, const Step& root, Start start, Duration moment);

    /// A root's timer, for `put_back`. It is an expired one if there is none.
    [[nodiscard]] CooldownTimer copy(Slot slot, const Step& root, Duration moment);
    void put_back(Slot slot, const CooldownTimer& earlier);

    /// TriggerCooldown and ResetCooldown, with their own Cooldown object, in a chain that `root` started.
    void trigger(Slot slot, const CooldownDef& given, const Step& root, Duration moment);
    void reset(Slot slot, const CooldownDef& given, const Step& root, Duration moment);
    void change(Slot slot, PlaceKey key, const CooldownChange& change, Duration moment);

    void release(Slot slot) { timers.clear(slot); }

    SlotLists<CooldownTimer> timers;
    /// The moment at which some root is ready may have moved.
    std::function<void(Slot)> on_change = [](Slot) {};

private:
    /// Caught up. Null if there is none.
    CooldownTimer* find(Slot slot, PlaceKey key, Duration moment);
    /// Full of charges and ready, with the numbers of `model`.
    CooldownTimer& create(Slot slot, PlaceKey key, const CooldownDef& model, Duration moment);
    CooldownTimer& prepare(Slot slot, const CooldownDef& given, const Step& root, Duration moment);
};

}  // namespace tickwell::detail
