#pragma once

#include "npc/breeding.hpp"

namespace tickwell::detail {

/// The section "npc-combat" of a save. It is restored after the NPCs themselves.
class FightArchive final : public Section {
public:
    FightArchive(Population& npcs, Fighting& fighting, Breeding& breeding)
        : npcs_(npcs), fighting_(fighting), breeding_(breeding) {}

    void save(Saving& out) const override;
    void check(Loading& in) const override;
    void restore(Loading& in, Restoring& restoring) override;
    /// An NPC whose role now has other gear changes into it.
    void settle(std::span<const Slot> slots, Restoring& restoring) override;

private:
    struct Row;

    void apply(Slot slot, const Row& row, Restoring& restoring);

    Population& npcs_;
    Fighting& fighting_;
    Breeding& breeding_;
    /// The ids in restored outfits, which the packs may no longer have.
    std::set<std::string> item_ids_;
};

}  // namespace tickwell::detail
