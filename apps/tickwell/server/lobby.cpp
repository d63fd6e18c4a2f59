#include "server/lobby.hpp"

#include <fmt/format.h>
#include <rapidjson/memorystream.h>
#include <rapidjson/reader.h>

#include <algorithm>

#include "base/json_writer.hpp"
#include "base/text.hpp"
#include "report/embedded.hpp"

namespace tickwell::app {
namespace {

/// Collects what one command says.
struct Reply final : Listener {
    void printed(const std::string& line) override { said(line); }
    void said(const std::string& text) override {
        for (const std::string_view line : split(text, '\n')) lines.emplace_back(line);
    }
    void warned(const Diagnostic& diagnostic) override { said(diagnostic.message); }
    void expected(const Words& /*command*/, const Diagnostic* failure) override {
        said(failure ? failure->message : "ok");
    }

    std::vector<std::string> lines;
};

/// The members of a JSON object that are text. A client's message has no others that matter.
struct TextMembers : rapidjson::BaseReaderHandler<rapidjson::UTF8<>, TextMembers> {
    bool Key(const char* text, rapidjson::SizeType size, bool /*copy*/) {
        key.assign(text, size);
        return true;
    }
    bool String(const char* text, rapidjson::SizeType size, bool /*copy*/) {
        members[key].assign(text, size);
        return true;
    }

    std::string key;
    std::map<std::string, std::string> members;
};

std::optional<std::string_view> text_member(const TextMembers& message, const char* key) {
    const auto member = message.members.find(key);
    return member == message.members.end() ? std::nullopt : std::optional<std::string_view>{member->second};
}

}  // namespace

std::optional<Page> Lobby::get(std::string_view path) {
    if (path == "/healthz") return Page{"text/plain", "ok\n"};
    if (path == "/metrics")
        return Page{"text/plain; version=0.0.4", metrics_.text(session_.world().size(), clients_.size())};
    if (path == "/") return Page{"text/html", std::string{embedded("web/live.html")}};
    const std::string_view file =
        embedded(path == "/chart.min.js" ? std::string{path.substr(1)} : "web" + std::string{path});
    if (file.empty() || path.ends_with(".html")) return std::nullopt;
    return Page{path.ends_with(".css") ? "text/css" : "text/javascript", std::string{file}};
}

void Lobby::greet(Link& link, std::string_view secret, std::optional<std::string_view> token, bool compress) {
    if (token && !same_secret(*token, token_)) return link.drop("wrong token");
    World& world = session_.world();
    const auto player = world.resource<Roster>().sign_in(session_, secret);
    const auto entity = player ? find_player(session_, player->name) : std::nullopt;
    if (!player || !entity) return link.drop("no room for more players");
    for (const auto& [other, client] : clients_)
        if (client.name == player->name) other->drop("signed in elsewhere");
    link.admit();
    const bool admin = token.has_value();
    clients_.emplace(&link, Client{player->name, world.uuid(*entity),
                                   Tracker{world}.add_viewer(*entity, {admin, compress}), admin, arrivals_++});
    sights_stale_ = true;
    link.send(json_object([&](JsonWriter& json) {
                  json.member("type", "welcome")
                      .member("name", player->name)
                      .member("secret", player->secret)
                      .member("admin", admin);
              }),
              true);
}

void Lobby::run_command(Link& link, std::string_view id, const std::string& line) {
    Reply reply;
    bool refused = false;
    const std::vector<Listener*> usual = std::exchange(session_.listeners, {&reply});
    try {
        if (const Words words = split_words({"console", 1, line}); !words.empty()) session_.execute(words);
    } catch (const Refusal& refusal) {
        reply.warned(refusal.diagnostic);
        refused = true;
    }
    session_.listeners = usual;
    link.send(json_object([&](JsonWriter& json) {
                  json.member("type", "reply").member("id", id).member("refused", refused).list("lines", reply.lines);
              }),
              true);
}

void Lobby::received(Link& link, std::string_view message, bool text) {
    metrics_.received_bytes += message.size();
    const auto client = clients_.find(&link);
    if (!text) {
        if (client == clients_.end()) return link.drop("no greeting");
        const Result<std::size_t> requests = Tracker{session_.world()}.receive(client->second.viewer, message);
        return requests ? link.charge(std::max<std::size_t>(*requests, 1) - 1) : link.drop(requests.error().message);
    }
    TextMembers json;
    rapidjson::MemoryStream stream{message.data(), message.size()};
    if (rapidjson::Reader{}.Parse<rapidjson::kParseIterativeFlag>(stream, json).IsError() ||
        message[message.find_first_not_of(" \t\r\n")] != '{')
        return link.drop("not a JSON object");
    if (client == clients_.end())
        return greet(link, text_member(json, "secret").value_or(""), text_member(json, "token"),
                     text_member(json, "zstd") != "stored");
    const auto command = text_member(json, "command");
    if (!command || !client->second.admin) return link.drop(command ? "commands need the token" : "an unknown message");
    run_command(link, text_member(json, "id").value_or(""), std::string{*command});
}

void Lobby::closed(Link& link, const std::string& reason) {
    const auto client = clients_.extract(&link);
    if (client) Tracker{session_.world()}.remove_viewer(client.mapped().viewer);
    sights_stale_ = sights_stale_ || !client.empty();
    if (reason.empty()) return;
    // The count goes on in /metrics, so a flood of bad clients need not flood the log.
    if (++metrics_.dropped_clients[reason] <= 20)
        log_(fmt::format("dropped {}: {}", client ? client.mapped().name : "a client", reason));
}

std::vector<Lobby::Named> Lobby::sight_of(const Client& client, const std::vector<Named>& players,
                                          const Crowd& crowd) const {
    const std::size_t crowd_size = crowd.size;
    std::vector<Named> seen{{client.name, client.uuid}};
    const std::size_t room_for_players = std::max(sight_ / 4 + 1, sight_ - std::min(sight_, crowd_size));
    for (auto player = players.begin(); player != players.end() && seen.size() < room_for_players; ++player)
        if (player->second != client.uuid) seen.push_back(*player);
    const std::size_t room = std::min(sight_ - std::min(sight_, seen.size()), crowd_size);
    const std::size_t first = client.place * sight_ % (crowd_size - room + 1);
    for (std::size_t number = first; number < first + room; ++number) {
        const auto& [before, entry] = *std::prev(crowd.groups.upper_bound(number));
        const auto [name, group] = entry;
        seen.emplace_back(group->numbered ? *name + std::to_string(number - before + 1) : *name,
                          group->members[number - before]);
    }
    return seen;
}

void Lobby::set_sight(Link& link, Client& client, std::vector<Named> wanted) {
    if (wanted == client.sees) return;
    World& world = session_.world();
    Tracker tracker{world};
    for (const Named& old : client.sees)
        if (const auto entity = world.find(old.second);
            entity && std::ranges::count(wanted, old.second, &Named::second) == 0)
            tracker.hide(client.viewer, *entity);
    client.sees = std::move(wanted);
    link.send(json_object([&](JsonWriter& json) {
                  json.member("type", "names").member("names", [&] {
                      for (const auto& [name, uuid] : client.sees)
                          if (const auto entity = world.find(uuid))
                              json.member(std::to_string(static_cast<int>(tracker.show(client.viewer, *entity))), name);
                  });
              }),
              true);
}

void Lobby::update_sights() {
    World& world = session_.world();
    if (std::exchange(known_entities_, world.size()) != world.size() || world.clock().ticks() % 256 == 0)
        sights_stale_ = true;
    if (ticks_until_sights_ > 0) --ticks_until_sights_;
    if (!sights_stale_ || ticks_until_sights_ > 0 || clients_.empty()) return;
    sights_stale_ = false;
    ticks_until_sights_ = clients_.size() / 8;

    std::vector<const Client*> by_arrival;
    by_arrival.reserve(clients_.size());
    for (const auto& [link, client] : clients_) by_arrival.push_back(&client);
    std::ranges::sort(by_arrival, {}, &Client::place);
    std::vector<Named> players;
    players.reserve(by_arrival.size());
    for (const Client* client : by_arrival) players.emplace_back(client->name, client->uuid);
    Crowd crowd;
    for (const auto& [name, group] : session_.cast().groups)
        if (!name.starts_with(Roster::guest_prefix))
            crowd.groups[std::exchange(crowd.size, crowd.size + group.members.size())] = {&name, &group};
    for (auto& [link, client] : clients_) set_sight(*link, client, sight_of(client, players, crowd));
}

void Lobby::send_packets() {
    Tracker tracker{session_.world()};
    for (const auto& [link, client] : clients_) {
        Bytes bytes = tracker.take(client.viewer);
        metrics_.sent_bytes += bytes.size();
        if (!bytes.empty()) link->send(std::move(bytes), false);
        if (!session_.world().find(client.uuid)) link->drop("its entity was despawned");
    }
}

}  // namespace tickwell::app
