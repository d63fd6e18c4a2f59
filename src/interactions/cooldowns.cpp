#include "interactions/cooldowns.hpp"

namespace tickwell::detail {

namespace {

/// What starting a root checks and spends. Null for nothing.
const CooldownDef* cooldown_of(const Step& root, Cooldowns::Start start) {
    static const CooldownDef usual{.length = Cooldowns::usual_length};
    if (root.cooldown) return root.cooldown->length > Duration{} ? &*root.cooldown : nullptr;
    return start == Cooldowns::Start::Pressed ? &usual : nullptr;
}

/// The time for a charge depends on how many are held, so a change can leave its return in the past. It then returns
/// at once, and the next recharge begins at that moment.
void return_overdue(CooldownTimer& timer, Duration moment) {
    if (timer.is_full()) return;
    timer.recharge_began = std::max(timer.recharge_began, moment - timer.charges[timer.held]);
    timer.catch_up(moment);
}

void use(CooldownTimer& timer, Duration moment) {
    timer.ends = later(moment, timer.length);
    if (!timer.has_charges()) return;
    if (timer.is_full() || timer.interrupts_recharge) timer.recharge_began = moment;
    if (timer.held > 0) --timer.held;
    return_overdue(timer, moment);
}

void refill(CooldownTimer& timer) { timer.held = static_cast<std::uint32_t>(timer.charges.size()); }

}  // namespace

void CooldownTimer::catch_up(Duration moment) {
    while (!is_full() && later(recharge_began, charges[held]) <= moment) recharge_began += charges[held++];
}

Duration CooldownTimer::ready_at() const {
    const bool is_empty = has_charges() && held == 0;
    return is_empty ? std::max(ends, later(recharge_began, charges[0])) : ends;
}

CooldownTimer* Cooldowns::find(Slot slot, PlaceKey key, Duration moment) {
    CooldownTimer* timer = timers.find(slot, [&](const CooldownTimer& other) { return other.key == key; });
    if (!timer) return nullptr;
    timer->catch_up(moment);
    return timer->expired(moment) ? nullptr : timer;
}

CooldownTimer& Cooldowns::create(Slot slot, PlaceKey key, const CooldownDef& model, Duration moment) {
    CooldownTimer* expired = timers.find(slot, [&](const CooldownTimer& other) { return other.key == key; });
    CooldownTimer& timer = expired ? *expired : timers.append(slot);
    timer.key = key;
    timer.length = model.length;
    timer.ends = timer.recharge_began = moment;
    timer.charges = model.charges;
    timer.interrupts_recharge = model.interrupts_recharge.value_or(false);
    refill(timer);
    return timer;
}

Duration Cooldowns::ready_at(Slot slot, PlaceKey timer, Duration moment) {
    const CooldownTimer* found = find(slot, timer, moment);
    return found ? std::max(found->ready_at(), moment) : moment;
}

Duration Cooldowns::ready_at(Slot slot, const Step& root, Start start, Duration moment) {
    return cooldown_of(root, start) ? ready_at(slot, root.timer.key, moment) : moment;
}

void Cooldowns::spend(Slot slot, const Step& root, Start start, Duration moment) {
    const CooldownDef* cooldown = cooldown_of(root, start);
    if (!cooldown) return;
    CooldownTimer* timer = find(slot, root.timer.key, moment);
    if (!timer && cooldown->skips_reset) return;
    use(timer ? *timer : create(slot, root.timer.key, *cooldown, moment), moment);
    on_change(slot);
}

CooldownTimer Cooldowns::copy(Slot slot, const Step& root, Duration moment) {
    const CooldownTimer* timer = find(slot, root.timer.key, moment);
    return timer ? *timer : CooldownTimer{.key = root.timer.key};
}

void Cooldowns::put_back(Slot slot, const CooldownTimer& earlier) {
    CooldownTimer* timer = timers.find(slot, [&](const CooldownTimer& other) { return other.key == earlier.key; });
    if (!timer) return;
    *timer = earlier;
    on_change(slot);
}

// Each number is the first of: the step's own, the timer's, the starting root's, the usual one.
CooldownTimer& Cooldowns::prepare(Slot slot, const CooldownDef& given, const Step& root, Duration moment) {
    const PlaceKey key = given.timer.value_or(root.timer).key;
    CooldownTimer* existing = find(slot, key, moment);
    const bool takes_after_root = !given.timer && root.cooldown;
    CooldownTimer& timer = existing ? *existing : create(slot, key, takes_after_root ? *root.cooldown : given, moment);

    if (given.length > Duration{}) timer.length = given.length;
    if (timer.length <= Duration{}) timer.length = usual_length;
    timer.interrupts_recharge = given.interrupts_recharge.value_or(timer.interrupts_recharge);
    if (!given.charges.empty() && given.charges != timer.charges) {
        timer.charges = given.charges;
        refill(timer);
    }
    return timer;
}

void Cooldowns::trigger(Slot slot, const CooldownDef& given, const Step& root, Duration moment) {
    use(prepare(slot, given, root, moment), moment);
    on_change(slot);
}

void Cooldowns::reset(Slot slot, const CooldownDef& given, const Step& root, Duration moment) {
    CooldownTimer& timer = prepare(slot, given, root, moment);
    timer.ends = later(moment, timer.length);
    refill(timer);
    on_change(slot);
}

void Cooldowns::change(Slot slot, PlaceKey key, const CooldownChange& change, Duration moment) {
    CooldownTimer* timer = find(slot, key, moment);
    if (!timer) return;
    const Duration left = std::max(timer->ends - moment, Duration{});
    timer->ends = later(moment, std::clamp(left + change.time, Duration{}, timer->length));

    if (timer->has_charges()) {
        const bool restarts = timer->is_full() || (change.charges != 0 && change.interrupts_recharge);
        if (restarts) timer->recharge_began = moment;
        const std::int64_t wanted = std::int64_t{timer->held} + change.charges;
        timer->held = static_cast<std::uint32_t>(std::clamp<std::int64_t>(wanted, 0, std::ssize(timer->charges)));
        timer->recharge_began = std::min(later(timer->recharge_began, change.charge_time), moment);
        return_overdue(*timer, moment);
    }
    on_change(slot);
}

}  // namespace tickwell::detail
