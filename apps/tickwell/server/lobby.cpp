#include "server/lobby.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/json_writer.hpp"
#include "server/admin_console.hpp"
#include "server/routes.hpp"

namespace tickwell::app {

std::optional<Page> Lobby::get(std::string_view path) {
    return page_at(path, [this] { return metrics_.text(session_.world().size(), clients_.size()); });
}

void Lobby::greet(Link& link, const ClientMessage& greeting) {
    const bool admin = greeting["token"].has_value();
    if (admin && !same_secret(*greeting["token"], token_)) return link.drop("wrong token");
    World& world = session_.world();
    const auto admitted = world.resource<Roster>().sign_in(session_, greeting["secret"].value_or(""), admin);
    if (!admitted) return link.drop("no room for more players");
    if (admitted->displaced_another && ++metrics_.forgotten_players == 1)
        log_("the roster is full, so newcomers take the places of those who only passed by");

    const Roster::Player& player = admitted->player;
    for (const auto& [other, client] : clients_)
        if (client.player.first == player.name) other->drop("signed in elsewhere");
    link.admit();
    const ViewerId viewer = Tracker{world}.add_viewer(admitted->entity, {admin, greeting["zstd"] != "stored"});
    clients_.emplace(&link,
                     Client{{player.name, world.uuid(admitted->entity)}, viewer, admin, arrivals_++, admitted->is_new});
    sights_stale_ = true;
    link.send(json_object([&](JsonWriter& json) {
                  json.member("type", "welcome")
                      .member("name", player.name)
                      .member("secret", player.secret)
                      .member("admin", admin);
              }),
              true);
}

void Lobby::take_requests(Link& link, const Client& client, std::string_view packet) {
    const Result<std::size_t> requests = Tracker{session_.world()}.receive(client.viewer, packet);
    if (!requests) return link.drop(requests.error().message);
    link.charge(std::max<std::size_t>(*requests, 1) - 1);
}

void Lobby::received(Link& link, std::string_view message, bool text) {
    metrics_.received_bytes += message.size();
    const auto client = clients_.find(&link);
    const bool greeted = client != clients_.end();
    if (greeted) client->second.only_looking = false;
    if (!text) return greeted ? take_requests(link, client->second, message) : link.drop("no greeting");

    const std::optional<ClientMessage> json = ClientMessage::parse(message);
    if (!json) return link.drop("not a JSON object");
    if (!greeted) return greet(link, *json);
    const auto command = (*json)["command"];
    if (!command) return link.drop("an unknown message");
    if (!client->second.admin) return link.drop("commands need the token");
    link.send(run_admin_command(session_, (*json)["id"].value_or(""), std::string{*command}), true);
}

void Lobby::closed(Link& link, const std::string& reason) {
    std::string name = "a client";
    if (const auto entry = clients_.extract(&link)) {
        const Client& client = entry.mapped();
        name = client.player.first;
        Tracker{session_.world()}.remove_viewer(client.viewer);
        sights_stale_ = true;
        const bool came_back = reason == "signed in elsewhere";
        if (client.only_looking && !came_back && Transport::Clock::now() - client.since < Roster::shortest_stay)
            session_.world().resource<PassersBy>().names.push_back(name);
    }
    // The count goes on in /metrics, so a flood of bad clients need not flood the log.
    constexpr std::uint64_t most_logged = 20;
    if (reason.empty() || ++metrics_.dropped_clients[reason] > most_logged) return;
    const bool last = metrics_.dropped_clients[reason] == most_logged;
    log_(fmt::format("dropped {}: {}{}", name, reason, last ? "; more of these are only counted, in /metrics" : ""));
}

std::vector<NamedEntity> Lobby::players_by_arrival() const {
    std::map<std::size_t, const Client*> by_arrival;
    for (const auto& [link, client] : clients_) by_arrival[client.arrival] = &client;
    std::vector<NamedEntity> players;
    players.reserve(by_arrival.size());
    for (const auto& [arrival, client] : by_arrival) players.push_back(client->player);
    return players;
}

void Lobby::update_sights() {
    World& world = session_.world();
    if (std::exchange(known_entities_, world.size()) != world.size() || world.clock().ticks() % 256 == 0)
        sights_stale_ = true;
    if (ticks_until_sights_ > 0) --ticks_until_sights_;
    if (!sights_stale_ || ticks_until_sights_ > 0 || clients_.empty()) return;
    sights_stale_ = false;
    ticks_until_sights_ = clients_.size() / 8;

    const Scene scene{session_.cast(), players_by_arrival(), sight_};
    for (auto& [link, client] : clients_) {
        std::vector<NamedEntity> wanted = scene.seen_by(client.player, client.arrival);
        if (wanted == client.sees) continue;
        link->send(change_sight(world, client.viewer, client.sees, wanted), true);
        client.sees = std::move(wanted);
    }
}

void Lobby::send_packets() {
    Tracker tracker{session_.world()};
    for (const auto& [link, client] : clients_) {
        Bytes bytes = tracker.take(client.viewer);
        metrics_.sent_bytes += bytes.size();
        if (!bytes.empty()) link->send(std::move(bytes), false);
        if (!session_.world().find(client.player.second)) link->drop("its entity was despawned");
    }
}

}  // namespace tickwell::app
