#include "server/transport.hpp"

#include "support/packs.hpp"

namespace tickwell::test {
namespace {

using app::is_own_site;

TEST(Server, AnotherSitesPageCannotDriveIt) {
    EXPECT_TRUE(is_own_site("localhost:7420", "http://localhost:7420", {}));
    EXPECT_TRUE(is_own_site("[::1]:7420", "", {}));
    EXPECT_TRUE(is_own_site("game.example", "https://game.example", {"game.example"}));
    EXPECT_TRUE(is_own_site("game.example:8443", "", {"game.example:8443"}));
    EXPECT_FALSE(is_own_site("game.example:8444", "", {"game.example:8443"}));
    EXPECT_FALSE(is_own_site("other.example:7420", "http://other.example:7420", {}));
    EXPECT_FALSE(is_own_site("127.0.0.1:7420", "http://127.0.0.1:8000", {}));
    EXPECT_FALSE(is_own_site("127.0.0.1:7420", "null", {}));
    EXPECT_FALSE(is_own_site("", "", {}));
}

}  // namespace
}  // namespace tickwell::test
