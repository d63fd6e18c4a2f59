#include "storage/lease.hpp"

#include <fmt/format.h>

#include <condition_variable>
#include <future>

#include "storage/schema.hpp"

namespace tickwell::app {

using namespace std::chrono_literals;

void sleep_unless_stopped(const std::stop_token& stop, std::chrono::milliseconds time) {
    std::mutex mutex;
    std::unique_lock lock{mutex};
    std::condition_variable_any{}.wait_for(lock, stop, time, [] { return false; });
}

void write_as_owner(Postgres& database, const Term& term, const std::function<void()>& write) {
    database.transaction([&] {
        // FOR UPDATE would also block foreign keys to this row, so that two opposite moves could deadlock.
        const Records owned =
            database.run("SELECT FROM tickwell_worlds WHERE name = $1 AND epoch = $2 AND node = $3 FOR NO KEY UPDATE",
                         {term.world, term.epoch, term.node});
        if (owned.empty()) throw Refusal{"deposed", fmt::format("another node has taken {} over", term.world)};
        write();
    });
}

Candidate::Candidate(const std::string& database, std::string world, std::string address, std::string node)
    : database_(database), world_(std::move(world)), address_(std::move(address)), node_(std::move(node)) {}

std::optional<Term> Candidate::try_claim() try {
    if (!database_.is_connected()) migrate_schema(database_);
    // If the row still names this node, nobody has taken over since it lost touch, and it need not wait.
    const Records rows = database_.run(
        "SELECT owner, epoch, node = $2 AS is_mine, lease_ends <= clock_timestamp() AS has_ended, "
        "pg_backend_pid() AS backend "
        "FROM tickwell_worlds WHERE name = $1",
        {world_, node_});
    if (rows.empty()) {
        database_.run("INSERT INTO tickwell_worlds (name) VALUES ($1) ON CONFLICT DO NOTHING", {world_});
        return try_claim();
    }

    const Record& row = rows[0];
    const SteadyTime now = std::chrono::steady_clock::now();
    owner_ = row.flag("has_ended") ? "" : row.text("owner");
    if (std::exchange(is_cut_off_, false)) gives_way_until_ = now + head_start;
    const bool gives_way = !row.text("owner").empty() && now < gives_way_until_;
    if (!row.flag("is_mine") && (!row.flag("has_ended") || gives_way)) return std::nullopt;
    return claim(row.number("epoch"), row.number("backend"));
} catch (const Refusal&) {
    is_cut_off_ = true;
    throw;
}

std::optional<Term> Candidate::claim(std::int64_t epoch, std::int64_t backend) {
    const Term term{world_, epoch + 1, node_, std::chrono::steady_clock::now()};
    std::future<Records> claimed = std::async(std::launch::async, [&] {
        return database_.run(
            "UPDATE tickwell_worlds SET owner = $2, node = $3, epoch = epoch + 1, "
            "lease_ends = clock_timestamp() + make_interval(secs => $5) "
            "WHERE name = $1 AND epoch = $4 AND (lease_ends <= clock_timestamp() OR node = $3) RETURNING epoch",
            {world_, address_, node_, epoch, std::int64_t{lease_length.count()}});
    });

    // Whoever holds the row's lock has no right to it, as long as the lease stays ended.
    Postgres helper{database_.address()};
    while (claimed.wait_for(500ms) != std::future_status::ready)
        helper.run(
            "SELECT pg_terminate_backend(blocker) FROM unnest(pg_blocking_pids($1)) AS blocker WHERE EXISTS "
            "(SELECT FROM tickwell_worlds WHERE name = $2 AND lease_ends <= clock_timestamp())",
            {backend, world_});
    return claimed.get().empty() ? std::nullopt : std::optional{term};
}

Lease::Lease(const std::string& database, Term term, const Terminal& log)
    : database_(database),
      term_(std::move(term)),
      outage_("renew the lease", log),
      renewed_(term_.began),
      renewer_([this](const std::stop_token& stop) { keep_renewing(stop); }) {}

std::chrono::duration<double> Lease::time_left() const {
    // For a tick that has begun, and for clocks that run at different speeds.
    constexpr auto margin = 1s;
    return std::max<SteadyTime::duration>(renewed_.load() + lease_length - margin - std::chrono::steady_clock::now(),
                                          0s);
}

void Lease::renew() {
    const SteadyTime sent = std::chrono::steady_clock::now();
    const Records renewed = database_.run(
        "UPDATE tickwell_worlds SET lease_ends = clock_timestamp() + make_interval(secs => $4) "
        "WHERE name = $1 AND epoch = $2 AND node = $3 AND owner IS NOT NULL RETURNING epoch",
        {term_.world, term_.epoch, term_.node, std::int64_t{lease_length.count()}});
    if (renewed.empty())
        renewed_ = sent - lease_length;
    else if (holds())
        renewed_ = sent;
}

void Lease::keep_renewing(const std::stop_token& stop) {
    constexpr std::chrono::milliseconds usual_pause = 2s, pause_after_failure = 200ms;
    sleep_unless_stopped(stop, usual_pause);
    while (!stop.stop_requested() && holds()) try {
            renew();
            outage_.worked();
            sleep_unless_stopped(stop, usual_pause);
        } catch (const Refusal& refusal) {
            outage_.failed(refusal);
            sleep_unless_stopped(stop, pause_after_failure);
        }
}

void Lease::release() {
    renewer_ = {};
    renewed_ = term_.began - lease_length;
    // The first try may only find out that the connection was lost since the last renewal.
    for (int tries = 0; tries < 2; ++tries) try {
            database_.run(
                "UPDATE tickwell_worlds SET owner = NULL, lease_ends = clock_timestamp() "
                "WHERE name = $1 AND epoch = $2 AND node = $3",
                {term_.world, term_.epoch, term_.node});
            return;
        } catch (const Refusal&) {  // NOLINT(bugprone-empty-catch): the lease runs out by itself
        }
}

}  // namespace tickwell::app
