#pragma once

#include <map>

#include "effects/definitions.hpp"
#include "save/section.hpp"

namespace tickwell::detail {

struct EffectsModule;

/// The section of a save that has effects and gear, and the effects that no pack has at present.
class EffectArchive final : public Section {
public:
    explicit EffectArchive(EffectsModule& module) : module_(module) {}

    void save(Saving& out) const override;
    void check(Loading& in) const override;
    void restore(Loading& in, Restoring& restoring) override;
    void describe(Loading& in, SaveContents& contents) const override;
    /// Also when an entity dies or respawns, which ends all of its effects.
    void release(Slot slot) {
        if (!kept_.empty()) kept_.erase(slot);
    }

private:
    friend class StacksArchive;

    /// What format 1 has no room for.
    struct Extras {
        std::uint16_t stacks = 1;
        float scale = 1;
        std::optional<Uuid> source{};

        void fields(auto& io) { io(stacks, scale, source); }
        friend bool operator==(const Extras&, const Extras&) = default;
    };
    struct SavedEffect {
        std::string id;
        bool infinite = false, started = false;
        Duration time_left{}, pulse_clock{};
        Extras extras{};

        void fields(auto& io) { io(id, infinite, started, time_left, pulse_clock); }
    };
    struct SavedPiece;
    struct Row;

    void capture_effects(Slot slot, std::vector<SavedEffect>& effects) const;
    void resume_effect(Slot slot, const SavedEffect& saved, Restoring& restoring);
    void capture(Slot slot, Row& row) const;
    void apply(Slot slot, const Row& row, Restoring& restoring);

    EffectsModule& module_;
    std::map<Slot, std::vector<SavedEffect>> kept_;
    /// Of the save that is being restored, by slot and by place among that entity's effects.
    std::map<std::pair<Slot, std::uint32_t>, Extras> extras_;
};

/// The section with the stacks, scales and sources of those instances that have any. It comes before the effects' own.
class StacksArchive final : public Section {
public:
    explicit StacksArchive(EffectArchive& effects) : effects_(effects) {}

    void save(Saving& out) const override;
    void check(Loading& in) const override;
    void restore(Loading& in, Restoring& restoring) override;

private:
    struct Row {
        std::uint32_t position = 0, place = 0;
        EffectArchive::Extras extras{};

        void fields(auto& io) { io(position, place, extras); }
    };

    EffectArchive& effects_;
};

}  // namespace tickwell::detail
