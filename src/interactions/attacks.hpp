#pragma once

#include <set>

#include "interactions/buttons.hpp"

namespace tickwell::detail {

/// An entity's order to keep pressing. It is scheduled whenever the moment of its next press is known.
struct Attack : Ticket {
    Slot attacker = 0;
    PressOrder request{};
    /// Its next press is no sooner.
    Duration not_before{};
    /// The position of some target that lives. Only that one's end can end the attack, so only it is watched.
    std::size_t watched = 0;
};

class Attacks {
public:
    /// The least time between two presses, which is one of the game's ticks.
    static constexpr Duration least_gap = Duration{std::chrono::seconds{1}} / 30;

    Attacks(Runner& runner, Buttons& buttons) : runner_(runner), buttons_(buttons) {}

    /// Replaces any earlier one. It is not scheduled yet, and is null if no target lives.
    Attack* add(Slot slot, const PressOrder& request, Duration not_before);
    void end(Slot slot);
    [[nodiscard]] Attack* of(Slot slot) const { return by_attacker_.get(slot); }
    void fetch(Slot slot) const { by_attacker_.fetch(slot); }

    /// Something that its next press depends on may have changed.
    void reconsider(Slot slot);
    void press(Attack& attack);
    /// An entity has died, or is about to be destroyed.
    void lose_target(Slot slot);

private:
    /// Watches the next target that lives and is not `lost`. Returns whether there is one.
    bool watch_next(Attack& attack, std::optional<Slot> lost);

    Runner& runner_;
    Buttons& buttons_;
    Recycler<Attack> attacks_;
    Column<Attack*> by_attacker_{nullptr};
    /// A target, and an attacker that watches it.
    std::set<std::pair<Slot, Slot>> watches_;
};

}  // namespace tickwell::detail
