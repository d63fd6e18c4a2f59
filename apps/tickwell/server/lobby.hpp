#pragma once

#include "server/metrics.hpp"
#include "server/page_feed.hpp"

namespace tickwell::app {

/// The clients that are connected. It hands each of their messages to the part whose job it is.
class Lobby {
public:
    struct Settings {
        /// The admin's.
        std::string token;
        std::size_t sight;
        std::function<void(const std::string&)> log;
    };

    Lobby(Session& session, Doorkeeper& doorkeeper, Chronicle& chronicle, Metrics& metrics, Settings settings);

    /// As a Service's.
    void received(Link& link, std::string_view message, bool text);
    void closed(Link& link, const std::string& reason);

    void before_tick();
    void after_tick();
    /// After this it has no clients, and the world no viewers.
    void drop_all(const std::string& reason);
    [[nodiscard]] std::size_t clients() const { return clients_.size(); }

private:
    /// A client whose player is being looked for.
    struct Caller {
        ClientMessage greeting;
        /// Empty once it has been sent to another world.
        std::function<Verdict()> ask;
        std::string last_reason{};
    };

    struct Client {
        /// With the secret that it was given.
        ClientMessage greeting;
        NamedEntity player;
        ViewerId viewer;
        /// How many came before it.
        std::size_t arrival;
        /// It is new, and has asked for nothing yet.
        bool only_looking;
        Transport::Clock::time_point since = Transport::Clock::now();
        std::vector<NamedEntity> sees{};
        /// The handles that those had. One that left and came back has another, and must be shown again.
        std::vector<std::optional<Entity>> handles{};
        std::unique_ptr<PageFeed> page{};

        [[nodiscard]] bool is_admin() const { return greeting["token"].has_value(); }
    };

    void greet(Link& link, const ClientMessage& greeting);
    void answer(Link& link);
    void admit(Link& link, ClientMessage greeting, const verdict::Admitted& admitted);
    Client dismiss(Link& link);
    void take_requests(Link& link, Client& client, std::string_view packet);
    void take_message(Link& link, Client& client, const ClientMessage& message);
    void show(Link& link, Client& client, std::vector<NamedEntity> wanted);
    void share_out_sights();
    [[nodiscard]] std::vector<NamedEntity> players_by_arrival() const;

    Session& session_;
    Doorkeeper& doorkeeper_;
    Chronicle& chronicle_;
    Metrics& metrics_;
    Settings settings_;
    PageFeed::Sources page_sources_;
    std::map<Link*, Caller> callers_;
    std::map<Link*, Client> clients_;
    std::size_t arrivals_ = 0, pages_ = 0, known_entities_ = 0;
    bool sights_stale_ = false;
    std::uint64_t ticks_until_sights_ = 0;
};

}  // namespace tickwell::app
