#pragma once

#include <functional>
#include <tickwell/effects.hpp>

#include "core/slot_lists.hpp"
#include "effects/definitions.hpp"
#include "stats/stats_module.hpp"

namespace tickwell::detail {

/// How an effect is applied.
struct Application {
    std::optional<Uuid> source{};
    float scale = 1;
    std::optional<Duration> duration{};
};

/// The effects that entities carry, and the pass that pulses, ages and expires them.
class ActiveEffects {
public:
    struct Instance {
        EffectIndex effect = 0;
        bool infinite = false;
        /// Whether it has had a turn.
        bool started = false;
        std::uint16_t stacks = 1;
        Duration time_left{}, pulse_clock{};
        float scale = 1;
        /// A UUID, so that it outlasts its entity, and means the same in another world.
        std::optional<Uuid> source{};

        /// The factor on its pulses and its additive modifiers.
        [[nodiscard]] float strength() const { return saturate(static_cast<float>(stacks) * scale); }
    };

    enum class Outcome : std::uint8_t {
        Taken,
        /// It was removed and lingers, and this application has not stopped that.
        StillEnding,
        Dead,
        Immune,
        Unfit,
    };

    /// Sets an entity's bit in `stale` whenever its effects change.
    ActiveEffects(StatsModule& stats, const EffectCatalogue& catalogue, Bitset& stale, const Setup& setup)
        : stats_(stats), catalogue_(catalogue), stale_(stale), is_edition_1_(!setup.has_combat()) {}

    [[nodiscard]] auto of(Slot slot) const { return instances_.of(slot); }
    [[nodiscard]] bool has(Slot slot, EffectIndex effect) const;
    /// The active effect that keeps this one off, or null.
    [[nodiscard]] const EffectDef* immunity_to(Slot slot, const EffectDef& effect) const;

    Outcome apply(Slot slot, EffectIndex effect, const Application& application);
    /// As the effect's RemovalBehavior says.
    void remove(Slot slot, EffectIndex effect);
    /// Returns how many instances it has ended.
    std::size_t dispel(Slot slot, std::uint32_t kind);
    void clear(Slot slot);
    /// Appends an instance from a save, as no change. Returns false if there is one in its place already.
    bool resume(Slot slot, const Instance& instance);

    void run(Duration dt);
    /// How many ticks can pass before an effect pulses or ends.
    [[nodiscard]] std::uint64_t quiet_ticks(Duration dt, std::uint64_t most) const;
    void skip(Duration time);
    void release(Slot slot);

    /// If there is one, it deals a pulse's damage.
    std::function<void(Slot, const Instance&)> deal_pulse;

private:
    using Change = EffectChanged::Kind;

    /// Tells the instance that an application by `source` would add to.
    [[nodiscard]] auto rival_of(EffectIndex effect, const std::optional<Uuid>& source) const {
        return [effect, &source, by_source = catalogue_.effects[effect].per_source](const Instance& instance) {
            return instance.effect == effect && (!by_source || instance.source == source);
        };
    }
    void add(Slot slot, const Instance& instance);
    Outcome apply_again(Slot slot, Instance& instance, const Application& application);
    /// Returns how many it has erased.
    template <class Match>
    std::size_t erase_if(Slot slot, const Match& matches, Change why);
    void after_change(Slot slot, EffectIndex effect);
    void note_new_modifiers(Slot slot, const EffectDef& effect);
    void note_for_hud(Slot slot, const EffectDef& effect) {
        stats_.table.note_for_hud(slot, hud_effects | (effect.shared ? hud_shared_effects : 0));
    }
    void report(Slot slot, const Instance& instance, Change change);

    // These are in effect_turns.cpp.
    void take_turns(Slot slot, Duration dt);
    /// Returns whether the instance stays.
    bool take_turn(Slot slot, Instance& instance, Duration dt);
    void end(Slot slot, const Instance& instance, Change why);
    void pulse(Slot slot, const Instance& instance);
    [[nodiscard]] bool idle(const Instance& instance) const;
    void wake(Slot slot) {
        busy_.set(slot);
        ++wakings_;
    }

    StatsModule& stats_;
    const EffectCatalogue& catalogue_;
    Bitset& stale_;
    const bool is_edition_1_;
    Channel<EffectChanged>& changes_ = stats_.core.channel<EffectChanged>();
    SlotLists<Instance> instances_;
    /// Entities with an effect that is not idle. The pass visits no other.
    Bitset busy_;
    /// Tells the pass that a host's stage has given somebody more to do.
    std::uint64_t wakings_ = 0;
    /// The instance whose turn is next. A pulse can erase any, by a death or through a host's stage.
    SlotLists<Instance>::Position next_turn_ = SlotLists<Instance>::none;
};

}  // namespace tickwell::detail
