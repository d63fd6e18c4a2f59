#pragma once

#include <map>

#include "npc/role_changes.hpp"
#include "npc/saved_npc.hpp"
#include "save/section.hpp"

namespace tickwell::detail {

/// The NPCs' section of a save, and the state of those whose role no pack has at present.
class NpcArchive final : public Section {
public:
    NpcArchive(Population& npcs, RoleBuilder& builder, RoleChanges& changes)
        : npcs_(npcs), builder_(builder), changes_(changes) {}

    void save(Saving& out) const override;
    void check(Loading& in) const override;
    void restore(Loading& in, Restoring& restoring) override;
    void describe(Loading& in, SaveContents& contents) const override;
    void release(Slot slot) {
        if (!kept_.empty()) kept_.erase(slot);
    }

private:
    [[nodiscard]] SavedIdentity saved(Identity who) const;
    [[nodiscard]] Identity restored(const SavedIdentity& who) const;

    [[nodiscard]] SavedNpc capture(Slot slot) const;
    [[nodiscard]] SavedRole capture_role(Slot slot, Duration clock) const;
    void apply(Slot slot, const SavedNpc& saved, Restoring& restoring);
    void apply_role(Slot slot, const SavedRole& saved, bool unchanged);
    void apply_components(Slot slot, const SavedRole& saved);
    /// A role that does nothing, under the id of one that is gone.
    const RoleDef& placeholder(const std::string& id);

    Population& npcs_;
    RoleBuilder& builder_;
    RoleChanges& changes_;
    std::map<std::string, RoleDef> placeholders_;
    std::map<Slot, SavedRole> kept_;
};

}  // namespace tickwell::detail
