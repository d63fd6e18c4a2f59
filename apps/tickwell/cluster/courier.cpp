#include "cluster/courier.hpp"

#include <fcntl.h>

#include <array>
#include <system_error>

#include "storage/world_list.hpp"

namespace tickwell::app {

using namespace std::chrono_literals;

Courier::Courier(const std::string& database, Term term, ArrivalFeed arrivals, const Terminal& log)
    : database_(database), term_(std::move(term)), arrivals_(std::move(arrivals)), outage_("carry travellers", log) {
    std::array<int, 2> ends{};
    if (pipe2(ends.data(), O_NONBLOCK | O_CLOEXEC) != 0)
        throw std::system_error{errno, std::generic_category(), "pipe"};
    bell_ = Descriptor{ends[0]};
    bell_pull_ = Descriptor{ends[1]};
    thread_ = std::jthread{[this](const std::stop_token& stop) { run(stop); }};
}

void Courier::wake() {
    const std::scoped_lock lock{mutex_};
    if (!std::exchange(is_woken_, true)) std::ignore = write(bell_pull_.number(), "!", 1);
}

void Courier::stop() {
    thread_.request_stop();
    wake();
    thread_ = {};
}

void Courier::send(Traveller move) {
    {
        const std::scoped_lock lock{mutex_};
        departures_.push_back(std::move(move));
    }
    wake();
}

std::future<Courier::Whereabouts> Courier::locate(Inquiry inquiry) {
    std::future<Whereabouts> answer;
    {
        const std::scoped_lock lock{mutex_};
        answer = errands_.emplace_back(Errand{std::move(inquiry), {}}).answer.get_future();
    }
    wake();
    return answer;
}

void Courier::post(News news) {
    const std::scoped_lock lock{mutex_};
    news_.push_back(std::move(news));
}

std::vector<Courier::News> Courier::take_news(std::size_t most) {
    const std::scoped_lock lock{mutex_};
    std::vector<News> taken;
    for (; !news_.empty() && taken.size() < most; news_.pop_front()) taken.push_back(std::move(news_.front()));
    return taken;
}

void Courier::connect() {
    database_.listen(arrivals_channel(term_.world));
    database_.listen(new_worlds_channel);
    arrivals_.start_over();
    next_look_ = next_world_list_ = {};
}

void Courier::write_departures() {
    // A transaction holds the lock that renewing the lease needs, so it is kept short.
    constexpr std::size_t most_at_once = 100;
    while (true) {
        std::unique_lock lock{mutex_};
        const auto count = static_cast<std::ptrdiff_t>(std::min(departures_.size(), most_at_once));
        if (count == 0) return;
        std::vector<Traveller> moves{departures_.begin(), departures_.begin() + count};
        lock.unlock();

        const std::vector<bool> happened = write_moves(database_, term_, moves);

        lock.lock();
        departures_.erase(departures_.begin(), departures_.begin() + count);
        for (std::size_t index = 0; index < moves.size(); ++index) {
            if (happened[index]) arrivals_.forget(moves[index].uuid);
            news_.emplace_back(Departure{std::move(moves[index]), happened[index]});
        }
    }
}

Courier::Whereabouts Courier::whereabouts(const Inquiry& inquiry) {
    Whereabouts found{find_player(database_, inquiry.secret_hash)};
    found.is_new = !found.row;
    if (found.row && found.row->is_gone)
        found.row = admit_player(database_, term_, inquiry.secret_hash, found.row->uuid);
    else if (!found.row && inquiry.newcomer)
        found.row = admit_player(database_, term_, inquiry.newcomer->secret_hash, inquiry.newcomer->uuid);
    if (found.row && found.row->world != term_.world) found.address = owner_of(database_, found.row->world);
    return found;
}

void Courier::run_errands() {
    std::unique_lock lock{mutex_};
    // Those that come meanwhile wait for the next round, so that they cannot hold up travel.
    for (std::size_t left = errands_.size(); left > 0; --left) {
        const Inquiry inquiry = errands_.front().inquiry;
        lock.unlock();
        Whereabouts found = whereabouts(inquiry);
        lock.lock();
        errands_.front().answer.set_value(std::move(found));
        errands_.pop_front();
    }
}

void Courier::wait_for_work() {
    const auto until_look = std::chrono::ceil<std::chrono::milliseconds>(next_look_ - std::chrono::steady_clock::now());
    for (const std::string& channel : database_.wait_for_notifications(bell_.number(), std::max(until_look, 0ms)))
        (channel == new_worlds_channel ? next_world_list_ : next_look_) = {};

    const std::scoped_lock lock{mutex_};
    char ring = 0;
    if (std::exchange(is_woken_, false)) std::ignore = read(bell_.number(), &ring, 1);
}

void Courier::run(const std::stop_token& stop) {
    for (bool is_last_round = false; !is_last_round;) try {
            is_last_round = stop.stop_requested();
            if (is_last_round) return write_departures();
            if (!database_.is_connected()) connect();
            write_departures();
            run_errands();

            // Notifications get lost, so it also looks unasked.
            const SteadyTime now = std::chrono::steady_clock::now();
            if (now >= next_look_) {
                for (Traveller& arrival : arrivals_.look(database_)) post(std::move(arrival));
                next_look_ = now + 1s;
            }
            if (now >= next_world_list_) {
                post(ServedWorlds{served_worlds(database_)});
                next_world_list_ = now + 10s;
            }
            outage_.worked();
            wait_for_work();
        } catch (const Refusal& refusal) {
            outage_.failed(refusal);
            sleep_unless_stopped(stop, 200ms);
        }
}

}  // namespace tickwell::app
