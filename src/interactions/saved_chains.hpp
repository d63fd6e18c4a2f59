// An entity's chains, cooldowns, combos and attack, as a save has them. Every moment counts from the moment of saving,
// so that it means the same in a world whose `now` differs, and stands still while its entity is unloaded.
#pragma once

#include "interactions/attacks.hpp"
#include "save/archive.hpp"

namespace tickwell::detail {

struct SavedTicket {
    Duration due{};
    /// Its place among all the tickets that are saved with it.
    std::uint64_t rank = 0;

    void fields(auto& io) { io(due, rank); }
};

struct SavedChain {
    PlaceKey vars = 0;
    bool broken = false, is_pressed = false;
    Chain::Press press{};
    Duration released_at{};
    std::vector<Uuid> targets{};

    void fields(auto& io) {
        io(vars, broken, is_pressed, UpTo{press.button, Button::Use}, UpTo{press.hand, GearSlot::Utility}, released_at,
           targets);
    }
};

struct SavedFrame {
    PlaceKey step = 0;
    std::uint32_t position = 0;
    bool begun = false;

    void fields(auto& io) { io(step, position, begun); }
};

struct SavedStrand {
    /// Positions in the lists of its SavedActivity. A Repeat comes before its round.
    std::uint32_t chain = 0;
    std::optional<std::uint32_t> sweep{}, repeat{};
    /// The present step is the last.
    std::vector<SavedFrame> frames{};
    PlaceKey root = 0;
    std::optional<Uuid> target{};
    float bearing = 0;
    Occupation occupation{};
    Stance stance{};
    bool of_projectile = false, is_fork = false, failed = false;
    Duration began{}, ran_at{};
    std::uint16_t steps = 0, generation = 0;
    std::optional<SavedTicket> ticket{};

    void fields(auto& io) {
        io(chain, sweep, repeat, frames, root, target, bearing, UpTo{occupation, Occupation::NpcAttack},
           UpTo{stance, Stance::Guarding}, of_projectile, is_fork, failed, began, ran_at, steps, generation, ticket);
    }
};

struct SavedAttack {
    Button button{};
    std::vector<Uuid> targets{};
    Duration hold{}, not_before{};
    float bearing = 0;
    std::optional<SavedTicket> ticket{};

    void fields(auto& io) { io(UpTo{button, Button::Use}, targets, hold, not_before, bearing, ticket); }
};

struct SavedCooldown {
    CooldownTimer timer{};

    void fields(auto& io) {
        io(timer.key, timer.length, timer.ends, timer.charges, timer.held, timer.recharge_began,
           timer.interrupts_recharge);
    }
};

struct SavedCombo {
    Combos::Combo combo{};

    void fields(auto& io) { io(combo.key, combo.entry, combo.last_visit); }
};

/// All of it, for one entity.
struct SavedActivity {
    std::vector<SavedChain> chains{};
    /// The hits of each run of a Selector.
    std::vector<std::uint32_t> sweeps{};
    /// Oldest first.
    std::vector<SavedStrand> strands{};
    std::optional<SavedAttack> attack{};
    /// In order of key.
    std::vector<SavedCooldown> cooldowns{};
    std::vector<SavedCombo> combos{};

    void fields(auto& io) { io(chains, sweeps, strands, attack, cooldowns, combos); }
    [[nodiscard]] bool empty() const { return strands.empty() && !attack && cooldowns.empty() && combos.empty(); }

    template <class Visit>
    void for_each_ticket(const Visit& visit) {
        for (SavedStrand& strand : strands)
            if (strand.ticket) visit(*strand.ticket);
        if (attack && attack->ticket) visit(*attack->ticket);
    }
};

/// What an entity has at present. A ticket's rank is its order, until the caller has ranked them.
SavedActivity capture_activity(Runner& runner, const Attacks& attacks, Slot slot);

/// Throws Malformed for what no entity could have had.
void check_activity(const SavedActivity& activity);

/// A ticket that is yet to be scheduled.
struct Booking {
    SavedTicket saved;
    Ticket* ticket;
};

/// Gives an entity that has nothing what `activity` has. Every step in it must be in the runner's catalogue.
void resume_activity(Runner& runner, Attacks& attacks, Slot slot, const SavedActivity& activity,
                     std::vector<Booking>& bookings);

}  // namespace tickwell::detail
