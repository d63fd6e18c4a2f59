#pragma once

#include "ecs/store_core.hpp"
#include "save/section.hpp"

namespace tickwell::detail {

/// The section of a world's save that has the events which were emitted since its last tick, and those that its
/// systems are owed.
///
/// Without it, a chain could have paid its cost while the host never hears of what was bought. It is a hint, and so not
/// hashed, because worlds of format 1 had such events and must keep their hashes.
class PendingEvents final : public Module, private Section {
public:
    explicit PendingEvents(StoreCore& core) : core_(core) {}

    void add_sections(std::vector<SectionEntry>& sections) override {
        sections.push_back({"~events", this, SectionEntry::Presence::Hint});
    }

private:
    void save(Saving& out) const override;
    void check(Loading& in) const override;
    void restore(Loading& in, Restoring& restoring) override;

    StoreCore& core_;
};

}  // namespace tickwell::detail
