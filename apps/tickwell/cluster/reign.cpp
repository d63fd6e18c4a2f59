#include "cluster/reign.hpp"

#include <fmt/format.h>

namespace tickwell::app {

Reign::Reign(Start start, const NodeSettings& settings, Session& session, Residents& residents, Metrics& metrics)
    : term_(std::move(start.term)),
      residents_(residents),
      metrics_(metrics.node.value()),
      log_(settings.log),
      lease_(std::move(start.lease)),
      store_(std::move(start.store)),
      checkpoints_(*store_,
                   {[&residents] { return residents.checkpoint(); },
                    [&residents](const NewCheckpoint& written) { residents.forget_despawned(written); }},
                   settings.save_seconds, metrics, log_),
      courier_(settings.database, term_, std::move(start.inheritance.arrivals), log_),
      gate_(session, residents, courier_, checkpoints_, term_.world, start.inheritance.seed) {
    gate_.set_served_worlds(std::move(start.inheritance.served_worlds));
    metrics_.epoch = term_.epoch;
    metrics_.unconfirmed_departures = 0;
}

Result<> Reign::send_away(Entity entity, const std::string& name, const std::string& world) {
    const auto refusal = [](std::string message) {
        return tl::unexpected{Diagnostic{Severity::Error, "travel", std::move(message)}};
    };
    const std::vector<std::string> others = gate_.other_worlds();
    if (world == term_.world) return refusal(fmt::format("this is {} already", world));
    if (std::ranges::find(others, world) == others.end())
        return refusal(fmt::format("no world called {} has ever been served; {}", backquoted(world),
                                   others.empty() ? "this is the only one" : "the others are " + some_of(others, 10)));
    if (printable(name) != name) return refusal("a name with control characters in it cannot travel");

    courier_.send(residents_.freeze(entity, name, world));
    ++metrics_.unconfirmed_departures;
    return {};
}

void Reign::take_news(std::size_t most) {
    for (Courier::News& news : courier_.take_news(most)) {
        if (const auto* departure = std::get_if<Courier::Departure>(&news)) {
            residents_.settle(departure->move, departure->has_happened);
            --metrics_.unconfirmed_departures;
            if (departure->has_happened) ++metrics_.departures;
        } else if (auto* arrival = std::get_if<Traveller>(&news)) {
            const bool is_new_player = arrival->save.empty();
            if (residents_.receive(std::move(*arrival)) && !is_new_player) ++metrics_.arrivals;
        } else {
            gate_.set_served_worlds(std::move(std::get<Courier::ServedWorlds>(news).names));
        }
    }
}

void Reign::between_ticks() {
    // A crowd that arrives at once is spread over several ticks.
    constexpr std::size_t most_for_each_tick = 200;
    take_news(most_for_each_tick);
    residents_.retry_stuck_arrivals();
    metrics_.stuck_arrivals = residents_.stuck_arrivals();
    checkpoints_.save_if_due();
}

bool Reign::save_at_last() {
    courier_.stop();
    take_news(std::numeric_limits<std::size_t>::max());
    checkpoints_.wait();

    const NewCheckpoint last = residents_.checkpoint();
    Outage outage{"write the last checkpoint", log_};
    // The lease may go on being renewed while the checkpoint is refused, as on a full disk.
    const SteadyTime deadline = std::chrono::steady_clock::now() + lease_length;
    while (lease_->holds() && std::chrono::steady_clock::now() < deadline) try {
            store_->write(last);
            return true;
        } catch (const Refusal& refusal) {
            outage.failed(refusal);
            std::this_thread::sleep_for(std::chrono::milliseconds{250});
        }
    return false;
}

}  // namespace tickwell::app
