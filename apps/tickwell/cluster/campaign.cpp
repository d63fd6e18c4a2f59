#include "cluster/campaign.hpp"

#include <fmt/format.h>

namespace tickwell::app {

Campaign::Campaign(const NodeSettings& settings, std::string address, Succession& succession,
                   std::unique_ptr<Reign> lost)
    : settings_(settings), address_(std::move(address)), succession_(succession) {
    outcome_ = std::async(std::launch::async, [this, lost = std::move(lost)]() mutable {
        lost.reset();
        return run();
    });
}

Campaign::~Campaign() {
    stop_.request_stop();
    try {
        if (auto start = outcome_.valid() ? outcome_.get() : std::nullopt) start->lease->release();
    } catch (const std::exception&) {  // NOLINT(bugprone-empty-catch): the node is ending anyway
    }
}

std::optional<Reign::Start> Campaign::take_victory() {
    if (outcome_.wait_for(std::chrono::seconds{0}) != std::future_status::ready) return std::nullopt;
    return outcome_.get();
}

std::string Campaign::why_waiting() const {
    const std::scoped_lock lock{mutex_};
    return why_waiting_;
}

void Campaign::set_why_waiting(const std::string& cause) {
    const std::scoped_lock lock{mutex_};
    why_waiting_ = cause;
}

Reign::Start Campaign::take_over(const Term& term) {
    auto lease = std::make_unique<Lease>(settings_.database, term, settings_.log);
    auto store = std::make_unique<DatabaseCheckpoints>(settings_.database, term);
    try {
        Succession::Inheritance inheritance = succession_.prepare(term, *store);
        return {term, std::move(lease), std::move(store), std::move(inheritance)};
    } catch (const std::exception&) {
        // A standby would start from the checkpoint. So this node keeps the lease, under which it can try again.
        if (!succession_.has_the_newest_world()) lease->release();
        throw;
    }
}

std::optional<Reign::Start> Campaign::run() {
    using namespace std::chrono_literals;
    Candidate candidate{settings_.database, settings_.world, address_, settings_.node};
    Outage outage{"stand by", settings_.log};
    const std::stop_token stop = stop_.get_token();
    // By then the lease of a node that has crashed is over.
    const SteadyTime patient_until = std::chrono::steady_clock::now() + lease_length + 1s;
    for (auto pause = 0ms; !stop.stop_requested(); sleep_unless_stopped(stop, pause)) try {
            pause = 250ms;
            if (const std::optional<Term> term = candidate.try_claim()) {
                // If this fails, each further try uploads a whole checkpoint.
                pause = 2s;
                return take_over(*term);
            }
            outage.worked();
            if (succession_.wants_an_older_checkpoint() && std::chrono::steady_clock::now() > patient_until)
                throw Refusal{"usage",
                              fmt::format("--checkpoint needs {} to have no owner: stop all of its nodes first",
                                          settings_.world)};
            set_why_waiting(candidate.owner().empty() ? "its lease has just ended"
                                                      : "its owner is " + candidate.owner());
        } catch (const Refusal& refusal) {
            if (refusal.diagnostic.code != "database" && refusal.diagnostic.code != "deposed") throw;
            outage.failed(refusal);
            set_why_waiting("it cannot use the database");
        }
    return std::nullopt;
}

}  // namespace tickwell::app
