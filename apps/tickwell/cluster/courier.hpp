#pragma once

#include <deque>
#include <future>
#include <variant>

#include "storage/travellers.hpp"
#include "system/descriptor.hpp"

namespace tickwell::app {

/// Carries rows between the tick and the database, on a thread and a connection of its own, for one term.
///
/// It does one thing at a time, and after a failure it starts again with the departures. So the tick always hears that
/// an entity has left before it hears that the same one is back, even if the answer to that COMMIT was lost.
class Courier {
public:
    struct Departure {
        Traveller move;
        bool has_happened;
    };
    struct ServedWorlds {
        std::vector<std::string> names;
    };
    /// A Traveller is an arrival.
    using News = std::variant<Departure, Traveller, ServedWorlds>;

    struct Inquiry {
        Bytes secret_hash;
        /// Whom to add if nobody has that secret. Empty if there is no room.
        std::optional<Traveller> newcomer;
    };
    struct Whereabouts {
        /// Empty if there was none, and no room.
        std::optional<Traveller> row;
        bool is_new = false;
        /// Of the owner of that row's world, if that is another world and has one.
        std::string address{};
    };

    Courier(const std::string& database, Term term, ArrivalFeed arrivals, const Terminal& log);
    Courier(const Courier&) = delete;
    Courier& operator=(const Courier&) = delete;
    ~Courier() { stop(); }

    /// It repeats the write until it knows the outcome.
    void send(Traveller move);
    std::future<Whereabouts> locate(Inquiry inquiry);
    /// Oldest first.
    std::vector<News> take_news(std::size_t most);
    /// It first tries once more to write the departures that wait.
    void stop();

private:
    struct Errand {
        Inquiry inquiry;
        std::promise<Whereabouts> answer;
    };

    void run(const std::stop_token& stop);
    void connect();
    void write_departures();
    void run_errands();
    Whereabouts whereabouts(const Inquiry& inquiry);
    void wait_for_work();
    void wake();
    void post(News news);

    Postgres database_;
    Term term_;
    ArrivalFeed arrivals_;
    Outage outage_;
    SteadyTime next_look_, next_world_list_;
    /// The ends of a pipe, through which the tick wakes the thread.
    Descriptor bell_, bell_pull_;

    std::mutex mutex_;
    /// The thread removes an entry only when it is done with it.
    std::deque<Traveller> departures_;
    std::deque<Errand> errands_;
    std::deque<News> news_;
    bool is_woken_ = false;
    std::jthread thread_;
};

}  // namespace tickwell::app
