#pragma once

#include "server/client_message.hpp"
#include "server/metrics.hpp"
#include "server/roster.hpp"
#include "server/sight.hpp"
#include "server/transport.hpp"

namespace tickwell::app {

/// The clients that are connected. It hands each of their messages to the part whose job it is.
class Lobby final : public Service {
public:
    Lobby(Session& session, Metrics& metrics, std::string token, std::size_t sight,
          std::function<void(const std::string&)> log)
        : session_(session), metrics_(metrics), token_(std::move(token)), sight_(sight), log_(std::move(log)) {}

    std::optional<Page> get(std::string_view path) override;
    void received(Link& link, std::string_view message, bool text) override;
    void closed(Link& link, const std::string& reason) override;

    /// Before and after each tick.
    void update_sights();
    void send_packets();

private:
    struct Client {
        NamedEntity player;
        ViewerId viewer;
        bool admin;
        /// How many came before it.
        std::size_t arrival;
        /// It is new, and has asked for nothing yet.
        bool only_looking;
        Transport::Clock::time_point since = Transport::Clock::now();
        std::vector<NamedEntity> sees{};
    };

    void greet(Link& link, const ClientMessage& greeting);
    void take_requests(Link& link, const Client& client, std::string_view packet);
    [[nodiscard]] std::vector<NamedEntity> players_by_arrival() const;

    Session& session_;
    Metrics& metrics_;
    std::string token_;
    std::size_t sight_;
    std::function<void(const std::string&)> log_;
    std::map<Link*, Client> clients_;
    std::size_t arrivals_ = 0, known_entities_ = 0;
    bool sights_stale_ = false;
    std::uint64_t ticks_until_sights_ = 0;
};

}  // namespace tickwell::app
