#pragma once

#include "damage/pipeline.hpp"

namespace tickwell::detail {

/// The pipeline, wired to `Actor::damage`, to effects' pulses and to death. Edition 1 goes round it.
struct DamageModule final : Module {
    explicit DamageModule(StoreCore& store);

    void release(Slot slot) override { pipeline.release(slot); }
    void add_sections(std::vector<SectionEntry>& sections) override {
        sections.push_back({"rolls", &pipeline.rolls, SectionEntry::Presence::Optional});
    }

    StoreCore& core;
    EffectsModule& effects;
    const DamageCatalogue& catalogue;
    Pipeline pipeline;

private:
    void take_over();
    void note_unresisted(Slot slot, EffectIndex effect);
};

}  // namespace tickwell::detail
