#include <deque>

#include "net/game_packets.hpp"
#include "net/own_packets.hpp"
#include "support/mayhem.hpp"

namespace tickwell::test {
namespace {

/// Calls `visit(id, stat, record)` for every byte that is about a stat; `record` is null for bounds and triggers.
void eavesdrop(std::string_view bytes, const std::function<void(NetworkId, StatId, const detail::Record*)>& visit) {
    detail::FrameSplitter{detail::largest_server_frame}.feed(bytes, [&](detail::PacketId id, std::string_view payload) {
        if (id == detail::PacketId::Bounds || id == detail::PacketId::Trigger) {
            detail::ByteReader in{payload};
            const auto entity = in.fixed<NetworkId>();
            visit(entity, in.fixed<StatId>(), nullptr);
        }
        if (id != detail::PacketId::EntityUpdates) return;
        for (const auto& update : detail::read_entity_updates(detail::decompress(payload)).updates)
            for (const auto& [stat, records] : update.stats)
                for (const detail::Record& record : records) visit(update.id, stat, &record);
    });
}

TEST(Replication, FlagsFollowPredictableAndOnlyUnflaggedChangesMerge) {
    World world{load({})};
    Tracker tracker{world};
    const Entity hero = world.spawn_player();
    const ViewerId owner = tracker.add_viewer(hero), other = tracker.add_viewer(world.spawn_player());
    tracker.show(other, hero);
    const auto heard = [&](ViewerId viewer) {
        std::string text;
        eavesdrop(tracker.take(viewer), [&](NetworkId, StatId, const detail::Record* record) {
            text += "IXPRAS"[static_cast<int>(record->op)] + std::to_string(static_cast<int>(record->value)) +
                    (record->flagged ? "! " : " ");
        });
        return text;
    };
    world.tick();
    heard(owner);
    heard(other);
    Stats stats = world.stats(hero);
    stats.subtract(stat::health, 1);
    stats.subtract(stat::health, 2);
    stats.subtract(stat::health, 4, Predictable::Self);
    stats.subtract(stat::health, 8, Predictable::All);
    stats.put_modifier(stat::health, "curse", {-50});
    stats.remove_modifier(stat::health, "curse");
    world.tick();
    EXPECT_EQ(heard(owner), "S97 A-4! A-8! P0 R0 S50 ");
    EXPECT_EQ(heard(other), "S93 A-8! P0 R0 S50 ");
    world.tick();
    EXPECT_EQ(tracker.take(other), "");
}

TEST(Replication, TheHostDecidesWhatMayBeAskedAndARoleChangeKeepsTheId) {
    World world{mayhem_assets()};
    Tracker tracker{world};
    const Entity hero = world.spawn_player(), calf = world.spawn_npc("Wild_Calf").value();
    const ViewerId viewer = tracker.add_viewer(hero);
    const NetworkId id = tracker.show(viewer, calf);
    Replica replica;
    const auto ask = [&](const StatRequest& request) {
        tracker.receive(viewer, replica.predict(request)).value();
        world.tick();
        replica.receive(tracker.take(viewer)).value();
        return world.stats(hero).get(stat::health);
    };
    EXPECT_EQ(ask({stat::health, Operation::Add, -60}), 40);
    for (const StatRequest& refused : {StatRequest{stat::health, Operation::Add, -60},
                                       {stat::health, Operation::Add, 5},
                                       {stat::health, Operation::Maximize},
                                       {StatId{999}}})
        EXPECT_EQ(ask(refused), 40);
    tracker.set_policy([](Entity, const StatRequest& request) { return request.operation == Operation::Maximize; });
    world.npc(calf).request_role("Aurochs").value();
    world.stats(hero).minimize(world.assets().find_stat("Focus").value());
    EXPECT_EQ(ask({stat::health, Operation::Maximize}), 100);
    EXPECT_EQ(replica.entities().at(1).role, "Aurochs");
    EXPECT_EQ(replica.stat(id, stat::health).value_or(ReplicatedStat{}).max, 140);
    ASSERT_EQ(replica.triggers().size(), 1U);
    EXPECT_EQ(replica.triggers()[0].sound, "SFX_Focus_Empty");
    EXPECT_EQ(replica.find_stat("focus"), replica.triggers()[0].stat);
}

/// Bytes arrive in order, in pieces of any size, up to a second late, and sometimes after a stall.
struct Wire {
    void send(Dice& dice, int now, std::string_view bytes) {
        while (!bytes.empty()) {
            const std::string_view piece = bytes.substr(0, 1 + dice.below(200));
            pieces.emplace_back(now + static_cast<int>(dice.one_in(200) ? 90 : dice.below(30)), piece);
            bytes.remove_prefix(piece.size());
        }
    }
    void deliver(int now, const std::function<void(const Bytes&)>& receive) {
        for (; !pieces.empty() && pieces.front().first <= now; pieces.pop_front()) receive(pieces.front().second);
    }

    std::deque<std::pair<int, Bytes>> pieces;
};

class Simulation {
public:
    explicit Simulation(std::uint64_t seed)
        : dice_(seed), world_(assets(0), {.stacking = static_cast<Stacking>(seed % 2)}) {
        for (Client& client : clients_) {
            players_.push_back(client.player = world_.spawn_player());
            world_.stats(client.player).set(coins_, 1000);
            connect(client);
        }
        // Coins fall only by spending, and every fifth request is refused.
        tracker_.set_policy([this](Entity, const StatRequest&) { return !dice_.one_in(5); });
    }

    void run() {
        for (; now_ < 700; ++now_) {
            if (now_ < 500) disturb();
            for (Client& client : clients_)
                client.up.deliver(now_, [&](const Bytes& bytes) { tracker_.receive(client.viewer, bytes).value(); });
            world_.tick();
            for (Client& client : clients_) serve(client);
        }
        // Regeneration never rests, so the quiet comes from not ticking.
        now_ += 100;
        for (Client& client : clients_) serve(client);
        for (const Client& client : clients_) compare(client);
    }

private:
    struct Client {
        Entity player;
        ViewerId viewer{};
        NetworkId self{};
        Replica replica;
        Wire up, down;
        std::map<Uuid, NetworkId> sight;
        bool answered = false;
    };

    static Assets assets(int version) {
        Files files{{"Stats/Zcoins", R"({"InitialValue":1000,"Max":1000})"}};
        if (version > 0) files["Stats/Health"] = R"({"InitialValue":70,"Max":70,"Shared":true})";
        if (version > 1) files["Stats/Added"] = R"({"InitialValue":4,"Max":9,"Shared":true})";
        const Folder folder{files};
        std::vector<Pack> packs = mayhem_packs();
        packs.emplace_back(folder.path);
        return load_assets(packs, mayhem_types()).value();
    }

    void connect(Client& client) {
        client.replica.disconnect();
        client.up = client.down = {};
        client.answered = false;
        client.viewer = tracker_.add_viewer(client.player, {.compress = dice_.one_in(2)});
        client.sight = {{world_.uuid(client.player), client.self = tracker_.show(client.viewer, client.player)}};
    }

    void disturb() {
        for (int count = 0; count < 3; ++count) meddle(world_, dice_, players_);
        if (dice_.one_in(100)) world_.reload(assets(static_cast<int>(dice_.below(3)))).value();
        if (dice_.one_in(200)) world_.restore(world_.snapshot()).value();
        for (Client& client : clients_) {
            const Entity other = dice_.pick(world_.entities());
            if (dice_.one_in(6) && other != client.player) {
                tracker_.hide(client.viewer, other);
                client.sight.erase(world_.uuid(other));
            }
            if (dice_.one_in(4)) client.sight[world_.uuid(other)] = tracker_.show(client.viewer, other);
            if (dice_.one_in(5)) client.up.send(dice_, now_, client.replica.predict({coins_, Operation::Add, -1}));
            if (!dice_.one_in(250)) continue;
            tracker_.remove_viewer(client.viewer);
            connect(client);
        }
    }

    void serve(Client& client) {
        const Bytes bytes = tracker_.take(client.viewer);
        eavesdrop(bytes, [&](NetworkId id, StatId stat, const detail::Record*) {
            ASSERT_TRUE(id == client.self || world_.assets().stat(stat).shared);
        });
        client.down.send(dice_, now_, bytes);
        const auto shown = [&] {
            return client.replica.stat(client.replica.self().value_or(NetworkId{}), coins_)
                .value_or(ReplicatedStat{1000})
                .value;
        };
        client.down.deliver(now_, [&](const Bytes& piece) {
            const float before = shown();
            const std::size_t unanswered = client.replica.unanswered();
            client.replica.receive(piece).value();
            // Each spending was shown when it was asked for, so on one connection news can only give coins back.
            if (client.answered) {
                ASSERT_GE(shown(), before) << "a prediction counted twice";
            }
            client.answered = client.answered || client.replica.unanswered() < unanswered;
        });
    }

    void compare(const Client& client) {
        EXPECT_EQ(client.replica.unanswered(), 0U);
        EXPECT_EQ(client.replica.time_settings(),
                  (UpdateTimeSettings{world_.clock().settings(), world_.clock().paused()}));
        EXPECT_EQ(client.replica.stat_types().size(), world_.assets().stats().size());
        const std::vector<ReplicatedEntity> seen = client.replica.entities();
        std::size_t still_there = 0;
        for (const auto& [uuid, id] : client.sight) {
            const auto entity = world_.find(uuid);
            if (!entity) continue;
            ++still_there;
            const auto looks = std::ranges::find(seen, id, &ReplicatedEntity::id);
            ASSERT_NE(looks, seen.end());
            EXPECT_EQ(looks->alive, world_.actor(*entity).alive());
            const auto npc = world_.npc(*entity);
            EXPECT_EQ(looks->role + looks->state + looks->appearance,
                      looks->player ? "" : npc.role() + npc.state() + npc.appearance());
            const Stats stats = world_.stats(*entity);
            for (const StatId stat : world_.assets().stats()) {
                const auto copy = client.replica.stat(id, stat);
                ASSERT_EQ(copy.has_value(), id == client.self || world_.assets().stat(stat).shared);
                if (!copy) continue;
                using Bits = std::array<std::uint32_t, 3>;
                ASSERT_EQ(std::bit_cast<Bits>(std::array{copy->value, copy->min, copy->max}),
                          std::bit_cast<Bits>(std::array{stats.get(stat), stats.min(stat), stats.max(stat)}));
                ASSERT_EQ(copy->modifiers.size(), stats.modifiers(stat).size());
            }
        }
        EXPECT_EQ(seen.size(), still_there);
    }

    Dice dice_;
    World world_;
    Tracker tracker_{world_};
    StatId coins_ = world_.assets().find_stat("Zcoins").value();
    std::array<Client, 4> clients_;
    std::vector<Entity> players_;
    int now_ = 0;
};

TEST(Replication, EveryReplicaEndsEqualToTheServer) {
    for (std::uint64_t seed = 1; seed <= 8 && !HasFailure(); ++seed) {
        SCOPED_TRACE(seed);
        Simulation{seed}.run();
    }
}

TEST(Replication, AReplicaFollowsTheClockAndCanBeMoved) {
    World world{load({})};
    const ViewerId viewer = world.tracker().add_viewer(world.spawn_player());
    world.clock().set_dilation(2).value();
    world.tick();
    Replica first;
    first.receive(world.tracker().take(viewer)).value();
    const Replica second{std::move(first)};
    EXPECT_EQ(second.dilation(), 2);
    EXPECT_EQ(second.find_stat("mana"), stat::mana);
    EXPECT_EQ(second.find_stat("Nope"), std::nullopt);
}

}  // namespace
}  // namespace tickwell::test
