#include "server/lobby.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/json_writer.hpp"
#include "server/admin_console.hpp"
#include "server/player_requests.hpp"

namespace tickwell::app {
namespace {

constexpr const char* signed_in_elsewhere = "signed in elsewhere";

template <class Write>
void send_json(Link& link, std::string_view type, const Write& write) {
    link.send(json_object([&](JsonWriter& json) { write(json.member("type", type)); }), true);
}

template <class Value>
std::vector<Link*> links_of(const std::map<Link*, Value>& entries) {
    std::vector<Link*> links;
    links.reserve(entries.size());
    for (const auto& [link, entry] : entries) links.push_back(link);
    return links;
}

}  // namespace

Lobby::Lobby(Session& session, Doorkeeper& doorkeeper, Chronicle& chronicle, Metrics& metrics, Settings settings)
    : session_(session),
      doorkeeper_(doorkeeper),
      chronicle_(chronicle),
      metrics_(metrics),
      settings_(std::move(settings)),
      page_sources_{session, chronicle, doorkeeper, settings_.sight} {}

void Lobby::greet(Link& link, const ClientMessage& greeting) {
    const bool admin = greeting["token"].has_value();
    if (admin && !same_secret(*greeting["token"], settings_.token)) return link.drop("wrong token");
    const std::string secret{greeting["secret"].value_or("")};
    const bool keeps_secret = greeting["ownSecret"] && is_well_formed_secret(secret);
    link.admit();
    callers_[&link] = {greeting, doorkeeper_.knock({secret, keeps_secret ? secret : make_secret(), admin})};
    answer(link);
}

void Lobby::answer(Link& link) {
    Caller& caller = callers_.at(&link);
    if (!caller.ask) return;
    const Verdict verdict = caller.ask();
    if (const auto* waiting = std::get_if<verdict::Waiting>(&verdict)) {
        if (waiting->reason.empty() || std::exchange(caller.last_reason, waiting->reason) == waiting->reason) return;
        return send_json(link, "waiting", [&](JsonWriter& json) { json.member("reason", waiting->reason); });
    }

    caller.ask = nullptr;
    if (const auto* admitted = std::get_if<verdict::Admitted>(&verdict))
        admit(link, callers_.extract(&link).mapped().greeting, *admitted);
    else if (const auto* elsewhere = std::get_if<verdict::Elsewhere>(&verdict))
        send_json(link, "elsewhere", [&](JsonWriter& json) {
            json.member("world", elsewhere->world).member("address", elsewhere->address);
        });
    else
        link.drop("no room for more players");
}

void Lobby::admit(Link& link, ClientMessage greeting, const verdict::Admitted& admitted) {
    if (admitted.displaced_another && ++metrics_.forgotten_players == 1)
        settings_.log("the roster is full, so newcomers take the places of those who only passed by");
    if (admitted.is_new) chronicle_.note(admitted.name, "joined");
    for (const auto& [other, client] : clients_)
        if (client.player.first == admitted.name) other->drop(signed_in_elsewhere);

    World& world = session_.world();
    greeting.members["secret"] = admitted.secret;
    const ViewerOptions options{.sees_private = greeting["token"].has_value(),
                                .compress = greeting["zstd"] != "stored",
                                .may_press = greeting["press"] && world.edition() > 1};
    Client client{std::move(greeting),
                  {admitted.name, world.uuid(admitted.entity)},
                  world.tracker().add_viewer(admitted.entity, options),
                  arrivals_++,
                  admitted.is_new};
    if (client.greeting["look"]) {
        client.page = std::make_unique<PageFeed>(page_sources_, link, client.is_admin());
        client.page->look(client.greeting);
        ++pages_;
    }
    send_json(link, "welcome", [&](JsonWriter& json) {
        json.member("name", admitted.name).member("secret", admitted.secret).member("admin", client.is_admin());
    });
    clients_.emplace(&link, std::move(client));
    sights_stale_ = true;
}

Lobby::Client Lobby::dismiss(Link& link) {
    Client client = std::move(clients_.extract(&link).mapped());
    session_.world().tracker().remove_viewer(client.viewer);
    if (client.page) --pages_;
    sights_stale_ = true;
    return client;
}

void Lobby::take_requests(Link& link, Client& client, std::string_view packet) {
    client.only_looking = false;
    const Result<std::size_t> requests = session_.world().tracker().receive(client.viewer, packet);
    if (!requests) return link.drop(requests.error().message);
    link.charge(std::max<std::size_t>(*requests, 1) - 1);
}

void Lobby::take_message(Link& link, Client& client, const ClientMessage& message) {
    if (client.page && message["look"]) {
        // It is then still looking there after a journey that came to nothing.
        for (const char* key : {"look", "page", "selected"}) client.greeting.members[key] = message[key].value_or("");
        return client.page->look(message);
    }

    client.only_looking = false;
    if (auto reply = grant_request(session_, client.player, message)) return link.send(std::move(*reply), true);
    const auto command = message["command"];
    if (!command) return link.drop("an unknown message");
    if (!client.is_admin()) return link.drop("commands need the token");
    link.send(run_admin_command(session_, message["id"].value_or(""), std::string{*command}), true);
}

void Lobby::received(Link& link, std::string_view message, bool text) {
    metrics_.received_bytes += message.size();
    const std::optional<ClientMessage> json = text ? ClientMessage::parse(message) : std::nullopt;
    if (text && !json) return link.drop("not a JSON object");

    if (const auto client = clients_.find(&link); client != clients_.end())
        return json ? take_message(link, client->second, *json) : take_requests(link, client->second, message);
    if (!callers_.contains(&link)) return json ? greet(link, *json) : link.drop("no greeting");
    // This was on its way while the player left.
    if (json && !(*json)["look"])
        link.send(reply_message((*json)["id"].value_or(""), true, {"its player is not in this world"}), true);
}

void Lobby::closed(Link& link, const std::string& reason) {
    callers_.erase(&link);
    std::string name = "a client";
    if (clients_.contains(&link)) {
        const Client client = dismiss(link);
        name = client.player.first;
        const bool left_soon = Transport::Clock::now() - client.since < std::chrono::minutes{1};
        if (client.only_looking && left_soon && reason != signed_in_elsewhere) doorkeeper_.passed_by(name);
    }
    // The count goes on in /metrics, so a flood of bad clients need not flood the log.
    constexpr std::uint64_t most_logged = 20;
    if (reason.empty() || ++metrics_.dropped_clients[reason] > most_logged) return;
    const bool last = metrics_.dropped_clients[reason] == most_logged;
    settings_.log(
        fmt::format("dropped {}: {}{}", name, reason, last ? "; more of these are only counted, in /metrics" : ""));
}

void Lobby::drop_all(const std::string& reason) {
    for (Link* link : links_of(callers_)) link->drop(reason);
    callers_.clear();
    for (Link* link : links_of(clients_)) {
        dismiss(*link);
        link->drop(reason);
        ++metrics_.dropped_clients[reason];
    }
}

std::vector<NamedEntity> Lobby::players_by_arrival() const {
    std::map<std::size_t, const Client*> by_arrival;
    for (const auto& [link, client] : clients_) by_arrival[client.arrival] = &client;
    std::vector<NamedEntity> players;
    players.reserve(by_arrival.size());
    for (const auto& [arrival, client] : by_arrival) players.push_back(client->player);
    return players;
}

void Lobby::show(Link& link, Client& client, std::vector<NamedEntity> wanted) {
    World& world = session_.world();
    std::vector<std::optional<Entity>> handles;
    handles.reserve(wanted.size());
    for (const auto& [name, uuid] : wanted) handles.push_back(world.find(uuid));
    if (wanted == client.sees && handles == client.handles) return;
    link.send(change_sight(world, client.viewer, client.sees, wanted), true);
    client.sees = std::move(wanted);
    client.handles = std::move(handles);
}

void Lobby::share_out_sights() {
    World& world = session_.world();
    if (std::exchange(known_entities_, world.size()) != world.size() || world.clock().ticks() % 256 == 0)
        sights_stale_ = true;
    if (ticks_until_sights_ > 0) --ticks_until_sights_;
    if (!sights_stale_ || ticks_until_sights_ > 0 || clients_.size() == pages_) return;
    sights_stale_ = false;
    // What this costs grows with both, and each traveller that has arrived is a group.
    ticks_until_sights_ = clients_.size() / 8 + session_.cast().groups.size() / 250;

    const Scene scene{world, doorkeeper_.player_names(), players_by_arrival(), settings_.sight};
    for (auto& [link, client] : clients_)
        if (!client.page) show(*link, client, scene.seen_by(client.player, client.arrival));
}

void Lobby::before_tick() {
    for (Link* link : links_of(callers_)) answer(*link);
    share_out_sights();
    for (auto& [link, client] : clients_) {
        if (!client.page) continue;
        client.page->update_listing(pages_);
        show(*link, client, client.page->sight(client.player));
    }
}

void Lobby::after_tick() {
    World& world = session_.world();
    if (pages_ > 0) chronicle_.look_up_names();
    std::vector<Link*> travelling;
    for (auto& [link, client] : clients_) {
        Bytes bytes = world.tracker().take(client.viewer);
        metrics_.sent_bytes += bytes.size();
        if (!bytes.empty()) link->send(std::move(bytes), false);

        const std::optional<Entity> player = world.find(client.player.second);
        if (player && client.page) client.page->send_news(*player, pages_);
        if (player) continue;
        if (doorkeeper_.is_leaving(client.player.second))
            travelling.push_back(link);
        else
            link->drop("its entity was despawned");
    }
    // A client follows its player by signing in again, which finds out where that is.
    for (Link* link : travelling) greet(*link, dismiss(*link).greeting);
}

}  // namespace tickwell::app
