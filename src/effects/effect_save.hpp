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
    struct SavedEffect {
        std::string id;
        bool infinite = false, started = false;
        Duration time_left{}, pulse_clock{};

        void fields(auto& io) { io(id, infinite, started, time_left, pulse_clock); }
    };
    struct SavedPiece;
    struct Row;

    void capture(Slot slot, Row& row) const;
    void apply(Slot slot, const Row& row, Restoring& restoring);

    EffectsModule& module_;
    std::map<Slot, std::vector<SavedEffect>> kept_;
};

}  // namespace tickwell::detail
