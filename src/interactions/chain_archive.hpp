#pragma once

#include "interactions/saved_chains.hpp"
#include "save/section.hpp"

namespace tickwell::detail {

/// The section "chains" of a save. It also keeps what an unloaded entity had, which is in the same form.
class ChainArchive final : public Section {
public:
    ChainArchive(Runner& runner, Attacks& attacks) : runner_(runner), attacks_(attacks) {}

    void freeze(Slot slot);
    void thaw(Slot slot);
    /// Drops all that an entity has, frozen or not.
    void release(Slot slot);

    void save(Saving& out) const override;
    void check(Loading& in) const override;
    void restore(Loading& in, Restoring& restoring) override;

private:
    /// An entity's position in the save, and what it has.
    using Rows = std::vector<std::pair<std::uint32_t, SavedActivity>>;

    [[nodiscard]] bool has_activity(Slot slot) const;
    /// Takes out the chains that rest on something which the packs no longer have. Returns how many.
    std::size_t drop_lost_chains(Slot slot, SavedActivity& activity) const;
    void schedule(std::vector<Booking>& bookings) const;

    Runner& runner_;
    Attacks& attacks_;
    std::map<Slot, SavedActivity> frozen_;
};

}  // namespace tickwell::detail
