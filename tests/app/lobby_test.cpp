#include "server/lobby.hpp"

#include <fmt/format.h>

#include "files/disk.hpp"
#include "server/roster.hpp"
#include "support/packs.hpp"

namespace tickwell::test {
namespace {

struct Visitor final : app::Link {
    void send(std::string message, bool /*text*/) override {
        if (const auto json = app::ClientMessage::parse(message); json && (*json)["secret"])
            secret = *(*json)["secret"];
    }
    void drop(const std::string& reason) override { dropped_for = reason; }
    void charge(std::size_t /*messages*/) override {}
    void admit() override {}

    std::string secret, dropped_for;
};

struct FullRoster : testing::Test {
    FullRoster() {
        app::Roster::install(session.world());
        auto& players = session.world().resource<app::Roster>().players;
        while (players.size() < app::server_limits::players - 2)
            players.push_back({fmt::format("regular-{}", players.size()), std::to_string(players.size())});
    }

    Visitor visit(const std::string& greeting) {
        Visitor visitor;
        lobby.received(visitor, greeting, true);
        lobby.closed(visitor, visitor.dropped_for);
        return visitor;
    }
    Visitor come_back(const Visitor& earlier) { return visit(fmt::format(R"({{"secret": "{}"}})", earlier.secret)); }

    app::Disk disk;
    app::Session session{disk, {}};
    app::Metrics metrics;
    app::RosterKeeper roster{session};
    app::Chronicle chronicle{session};
    app::Lobby lobby{session, roster, chronicle, metrics, {"key", 100, [](const std::string& /*line*/) {}}};
};

TEST_F(FullRoster, GivesAPasserBysPlaceToANewcomer) {
    const Visitor regular = come_back(visit("{}"));
    const Visitor passer_by = visit("{}");
    ASSERT_TRUE(session.world().restore(session.world().snapshot()));
    for (int newcomer = 0; newcomer < 5; ++newcomer) EXPECT_EQ(visit("{}").dropped_for, "");

    EXPECT_EQ(metrics.forgotten_players, 5U);
    EXPECT_EQ(session.world().size(), 2U);
    EXPECT_EQ(come_back(regular).secret, regular.secret);
    EXPECT_NE(come_back(passer_by).secret, passer_by.secret);
}

TEST_F(FullRoster, OfRegularsStillLetsTheAdminIn) {
    come_back(visit("{}"));
    come_back(visit("{}"));
    EXPECT_EQ(visit("{}").dropped_for, "no room for more players");
    EXPECT_EQ(visit(R"({"token": "key"})").dropped_for, "");
}

}  // namespace
}  // namespace tickwell::test
