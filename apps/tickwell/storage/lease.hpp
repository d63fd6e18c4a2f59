// One owner for each world.
//
// A world's row names its owner, until its lease ends by the database's clock. Whoever then takes it raises the row's
// epoch. Every write first locks that row and checks the epoch, so an owner that was frozen or cut off, and has been
// replaced, can write nothing, whatever it still believes.
#pragma once

#include <atomic>
#include <thread>

#include "storage/postgres.hpp"

namespace tickwell::app {

using SteadyTime = std::chrono::steady_clock::time_point;

inline constexpr std::chrono::seconds lease_length{10};

/// One node's time as the owner of one world.
struct Term {
    std::string world;
    std::int64_t epoch = 0;
    /// Random, and new with each process. Epochs repeat from one database to the next, and this does not.
    std::string node{};
    /// When the claim was sent, which is before the database started the lease.
    SteadyTime began{};
};

/// Runs `write` in a transaction. Refused, with the code `deposed`, if the term is over.
void write_as_owner(Postgres& database, const Term& term, const std::function<void()>& write);

/// A node that wants a world.
class Candidate {
public:
    /// `address` is where clients reach this node.
    Candidate(const std::string& database, std::string world, std::string address, std::string node);

    /// Takes the world if its lease is free or has ended. Throws Refusal if the database cannot be used.
    std::optional<Term> try_claim();
    /// Who had it at the last try.
    [[nodiscard]] const std::string& owner() const { return owner_; }

    /// After an outage every lease has ended, though its owner may be alive, with a newer world than its checkpoint. So
    /// a candidate lets that owner go first.
    static constexpr std::chrono::seconds head_start{2};

private:
    std::optional<Term> claim(std::int64_t epoch, std::int64_t backend);

    Postgres database_;
    std::string world_, address_, node_, owner_;
    bool is_cut_off_ = false;
    SteadyTime gives_way_until_{};
};

/// Renews a term's lease, on a thread and a connection of its own.
class Lease {
public:
    Lease(const std::string& database, Term term, const Terminal& log);

    /// By this node's own clock, and with a margin, so that it is over here before it is over in the database. Once it
    /// has run out it stays so. Any thread may ask.
    [[nodiscard]] std::chrono::duration<double> time_left() const;
    [[nodiscard]] bool holds() const { return time_left().count() > 0; }
    /// Lets a standby start at once. If that fails, the lease just runs out.
    void release();

private:
    void keep_renewing(const std::stop_token& stop);
    void renew();

    Postgres database_;
    Term term_;
    Outage outage_;
    std::atomic<SteadyTime> renewed_;
    std::jthread renewer_;
};

/// Returns early if a stop is requested.
void sleep_unless_stopped(const std::stop_token& stop, std::chrono::milliseconds time);

}  // namespace tickwell::app
