#pragma once

#include "core/slot_lists.hpp"
#include "effects/definitions.hpp"
#include "stats/stats_module.hpp"

namespace tickwell::detail {

/// The effects that entities carry, and the pass that pulses, ages and expires them.
class ActiveEffects {
public:
    struct Instance {
        EffectId effect = 0;
        bool infinite = false;
        /// Whether it has had a turn.
        bool started = false;
        Duration time_left{}, pulse_clock{};
    };

    /// Sets an entity's bit in `stale` whenever its effects change.
    ActiveEffects(StatsModule& stats, const EffectCatalogue& catalogue, Bitset& stale)
        : stats_(stats), catalogue_(catalogue), stale_(stale) {}

    [[nodiscard]] auto of(Slot slot) const { return instances_.of(slot); }
    [[nodiscard]] bool has(Slot slot, EffectId effect) const;
    bool apply(Slot slot, EffectId effect);
    /// As the effect's RemovalBehavior says.
    void remove(Slot slot, EffectId effect);
    void clear(Slot slot);
    /// Appends an instance as it is, with no check.
    void add(Slot slot, const Instance& instance);

    void run(Duration dt);
    /// How many ticks can pass before an effect pulses or ends.
    [[nodiscard]] std::uint64_t quiet_ticks(Duration dt, std::uint64_t most) const;
    void skip(Duration time);
    void release(Slot slot);

    /// If there is one, it deals a pulse's damage.
    std::function<void(Slot, EffectId)> deal_pulse;

private:
    void take_turns(Slot slot, Duration dt);
    /// Returns whether the effect stays.
    bool take_turn(Slot slot, Instance& instance, Duration dt);
    void pulse(Slot slot, EffectId id);
    [[nodiscard]] bool idle(const Instance& instance) const;
    void wake(Slot slot) {
        busy_.set(slot);
        ++wakings_;
    }
    void erase(Slot slot, EffectId effect);
    void after_change(Slot slot, EffectId effect, bool active);

    StatsModule& stats_;
    const EffectCatalogue& catalogue_;
    Bitset& stale_;
    SlotLists<Instance> instances_;
    /// Entities with an effect that is not idle. The pass visits no other.
    Bitset busy_;
    /// Tells the pass that a host's stage has given somebody more to do.
    std::uint64_t wakings_ = 0;
    /// The instance whose turn is next. A pulse can erase any, by a death or through a host's stage.
    Slot turn_slot_ = 0;
    SlotLists<Instance>::Position next_turn_ = SlotLists<Instance>::none;
};

}  // namespace tickwell::detail
