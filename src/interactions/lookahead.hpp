#pragma once

#include "interactions/attacks.hpp"

namespace tickwell::detail {

/// Fetches from memory what the next tickets will need, while the present one runs. It changes no result.
///
/// Those who are due together are strangers in memory, and a hit reads some twenty lines of it: strands, timers, gear
/// and stats of both sides. Waiting for each would take twice as long as the work. Many of the addresses are only
/// known from another such line, so each ticket passes through three stages, a few tickets apart.
class Lookahead {
public:
    Lookahead(const Runner& runner, const Attacks& attacks) : runner_(runner), attacks_(attacks) {}

    /// `first` is about to be taken out and run.
    void before(const Ticket& first);

private:
    static constexpr std::size_t stage_length = 3;

    void shift();
    static void fetch_chain(const Ticket& ticket);
    void fetch_rows(const Ticket& ticket) const;
    void fetch_lists(const Ticket& ticket) const;

    const Runner& runner_;
    const Attacks& attacks_;
    /// Strands and attacks are never freed, so one that has ended meanwhile is merely fetched in vain.
    std::array<const Ticket*, 16> line_{};
    std::size_t shifts_ = 0;
    const Ticket* farthest_ = nullptr;
};

}  // namespace tickwell::detail
