#pragma once

#include <algorithm>
#include <map>
#include <memory_resource>
#include <tickwell/duration.hpp>

namespace tickwell::detail {

/// `length` after `moment`, within what a Duration may be. `max_duration` stands for never.
constexpr Duration later(Duration moment, Duration length) {
    return length == max_duration ? max_duration : std::clamp(moment + length, -max_duration, max_duration);
}

/// The part of a strand or an attack by which it stands in the Agenda.
struct Ticket {
    [[nodiscard]] bool scheduled() const { return later_ticket != nullptr; }

    Ticket *earlier_ticket = nullptr, *later_ticket = nullptr;
    Duration due{};
    /// Rises with each scheduling.
    std::uint64_t order = 0;
    bool is_attack = false;
    /// It heads a ring of the Agenda, and is nobody's.
    bool is_head = false;

    /// The next that is due at the same moment. Null if there is none.
    [[nodiscard]] const Ticket* next_in_line() const {
        return later_ticket && !later_ticket->is_head ? later_ticket : nullptr;
    }
};

/// What is waiting, in order of moment, and among equals in the order in which it was scheduled.
///
/// A heap would pay for every waiting chain at each step. But chains that start in one tick and run the same files
/// wait for the same moments, so there are far fewer moments than chains. Each moment has a ring of tickets, and
/// only the moments are sorted.
class Agenda {
public:
    /// It goes behind all that is due at that moment, wherever it stood before.
    void schedule(Ticket& ticket, Duration moment) {
        cancel(ticket);
        // Forks and presses go to the present moment, which is the first.
        const bool is_first = !rings_.empty() && rings_.begin()->first == moment;
        Ticket& ring = is_first ? rings_.begin()->second : rings_[moment];
        if (!ring.scheduled()) ring = {.earlier_ticket = &ring, .later_ticket = &ring, .is_head = true};
        ticket.due = moment;
        ticket.order = next_order_++;
        ticket.earlier_ticket = ring.earlier_ticket;
        ticket.later_ticket = &ring;
        ring.earlier_ticket = ring.earlier_ticket->later_ticket = &ticket;
    }

    void cancel(Ticket& ticket) {
        if (!ticket.scheduled()) return;
        ticket.earlier_ticket->later_ticket = ticket.later_ticket;
        ticket.later_ticket->earlier_ticket = ticket.earlier_ticket;
        const bool was_alone = ticket.earlier_ticket == ticket.later_ticket;
        if (was_alone) rings_.erase(ticket.due);
        ticket.earlier_ticket = ticket.later_ticket = nullptr;
    }

    /// Null if nothing is due at or before `now`.
    [[nodiscard]] const Ticket* first_due(Duration now) const {
        return rings_.empty() || rings_.begin()->first > now ? nullptr : rings_.begin()->second.later_ticket;
    }

    /// `max_duration` if nothing waits.
    [[nodiscard]] Duration next_moment() const { return rings_.empty() ? max_duration : rings_.begin()->first; }

    /// Takes the first that is due out.
    Ticket* take_due(Duration now) {
        if (rings_.empty() || rings_.begin()->first > now) return nullptr;
        Ticket* first = rings_.begin()->second.later_ticket;
        cancel(*first);
        return first;
    }

private:
    std::pmr::unsynchronized_pool_resource memory_;
    /// Each value is the head of a ring, and no ticket of anybody's.
    std::pmr::map<Duration, Ticket> rings_{&memory_};
    std::uint64_t next_order_ = 0;
};

}  // namespace tickwell::detail
