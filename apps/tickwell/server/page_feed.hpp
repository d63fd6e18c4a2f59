#pragma once

#include "server/chronicle.hpp"
#include "server/client_message.hpp"
#include "server/doorkeeper.hpp"
#include "server/forecast.hpp"
#include "server/listing.hpp"
#include "server/transport.hpp"

namespace tickwell::app {

/// What one live page is sent besides packets. Unlike other clients, a page chooses what it sees.
class PageFeed {
public:
    /// What all pages draw on.
    struct Sources {
        Session& session;
        Chronicle& chronicle;
        Doorkeeper& doorkeeper;
        std::size_t page_size;
        Forecaster forecaster{session};
    };

    PageFeed(Sources& sources, Link& link, bool is_admin);

    /// Takes a greeting or a later message that has `look`.
    void look(const ClientMessage& message);
    /// Before a tick. `pages` are open, and share the time that there is for searching.
    void update_listing(std::size_t pages);
    /// Its own player, the selected entity and the listed ones.
    [[nodiscard]] std::vector<NamedEntity> sight(const NamedEntity& player) const;
    /// After a tick.
    void send_news(Entity player, std::size_t pages);

private:
    using Time = Transport::Clock;

    void send_pulse();
    void send_buttons(Entity player);

    Sources& sources_;
    Link& link_;
    bool is_admin_;
    Listing listing_;
    std::string asked_, selected_, buttons_;
    std::vector<NamedEntity> listed_;
    std::uint64_t events_seen_ = 0, output_seen_ = 0, problems_seen_ = 0;
    Time::time_point next_pulse_, next_forecast_;
};

}  // namespace tickwell::app
