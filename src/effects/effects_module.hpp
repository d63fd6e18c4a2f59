#pragma once

#include "effects/effect_save.hpp"
#include "effects/inline_effects.hpp"
#include "effects/recalculation.hpp"

namespace tickwell::detail {

/// Effects and recalculation, wired to the gear and to the hooks of the stats engine.
struct EffectsModule final : Module {
    explicit EffectsModule(StoreCore& store)
        : core(store),
          stats(core.module<StatsModule>()),
          gear(core.module<GearModule>()),
          catalogue(AssetData::of(stats.assets).catalogue<EffectCatalogue>()),
          effects(stats, catalogue, gear.stale, core.store.resource<Setup>()),
          recalculation(gear, catalogue, effects, core.store.resource<Setup>()),
          recalculates_at_once(core.store.resource<Setup>().has_combat()) {
        stats.vitals.on_death.emplace_back([this](Slot slot) {
            archive.release(slot);
            effects.clear(slot);
            gear.stale.set(slot);
        });
        stats.vitals.on_respawn = [this](Slot slot) {
            archive.release(slot);
            effects.clear(slot);
            recalculation.recalculate(slot);
        };
        gear.recalculate = [this](Slot slot) { recalculation.recalculate(slot); };
    }

    /// For a call, a chain or an action.
    ActiveEffects::Outcome apply(Slot slot, EffectIndex effect, const Application& application = {}) {
        const ActiveEffects::Outcome outcome = effects.apply(slot, effect, application);
        if (outcome != ActiveEffects::Outcome::Taken && outcome != ActiveEffects::Outcome::StillEnding) return outcome;
        follow_change(slot);
        if (on_apply) on_apply(slot, effect);
        return outcome;
    }
    void remove(Slot slot, EffectIndex effect) {
        if (!effects.has(slot, effect)) return;
        effects.remove(slot, effect);
        follow_change(slot);
    }
    void follow_change(Slot slot) {
        if (recalculates_at_once && gear.stale.test(slot)) recalculation.recalculate(slot);
    }

    void run_effects(Duration dt) {
        effects.run(dt);
        // What the host's damage stages deferred.
        core.flush();
    }
    void recalculate(Duration /*dt*/) { recalculation.run(); }
    [[nodiscard]] std::uint64_t quiet_ticks(Duration dt, std::uint64_t most) const override {
        return gear.stale.meets(core.entities.live()) ? 0 : effects.quiet_ticks(dt, most);
    }
    void skip(Duration dt, std::uint64_t ticks) override { effects.skip(times(dt, ticks)); }
    void release(Slot slot) override {
        effects.release(slot);
        archive.release(slot);
    }
    void add_sections(std::vector<SectionEntry>& sections) override {
        sections.push_back({"~inline-effects", &inline_effects, SectionEntry::Presence::Hint});
        sections.push_back({"stacks", &stacks_archive, SectionEntry::Presence::Optional});
        sections.push_back({"effects", &archive, SectionEntry::Presence::Always});
    }

    StoreCore& core;
    StatsModule& stats;
    GearModule& gear;
    const EffectCatalogue& catalogue;
    ActiveEffects effects;
    Recalculation recalculation;
    const bool recalculates_at_once;
    std::function<void(Slot, EffectIndex)> on_apply;
    InlineEffects inline_effects{catalogue, effects};
    EffectArchive archive{*this};
    StacksArchive stacks_archive{archive};
};

}  // namespace tickwell::detail
