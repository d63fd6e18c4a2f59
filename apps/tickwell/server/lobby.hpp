#pragma once

#include <tickwell/network.hpp>

#include "server/metrics.hpp"
#include "server/roster.hpp"
#include "server/transport.hpp"

namespace tickwell::app {

/// The server's clients: who they are, what they see, and what they may ask.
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
    using Named = std::pair<std::string, Uuid>;

    /// The scenario's entities: each group, after how many others.
    struct Crowd {
        std::map<std::size_t, std::pair<const std::string*, const Cast::Group*>> groups;
        std::size_t size = 0;
    };
    struct Client {
        std::string name;
        Uuid uuid;
        ViewerId viewer;
        bool admin;
        /// Where in a crowd its sight starts.
        std::size_t place;
        std::vector<Named> sees{};
    };

    void greet(Link& link, std::string_view secret, std::optional<std::string_view> token, bool compress);
    void run_command(Link& link, std::string_view id, const std::string& line);
    [[nodiscard]] std::vector<Named> sight_of(const Client& client, const std::vector<Named>& players,
                                              const Crowd& crowd) const;
    void set_sight(Link& link, Client& client, std::vector<Named> wanted);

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
