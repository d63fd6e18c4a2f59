#include "support/packs.hpp"

namespace tickwell::test {
namespace {

TEST(SystemObserver, BracketsEachSystemThatRunsEvenOneThatThrows) {
    World world{load_assets().value()};
    std::string seen;
    world.add_system({.name = "rare", .before = {systems::time}, .interval = 1h}, [](Duration) {});
    world.add_system({.name = "faulty", .after = {systems::time}, .before = {systems::interactions}},
                     [](Duration) { throw std::runtime_error{"fault"}; });
    world.observe_systems([&](std::string_view name, SystemEdge moment) {
        seen += moment == SystemEdge::Start ? "(" + std::string{name} : std::string{")"};
    });
    EXPECT_THROW(world.tick(), std::runtime_error);
    EXPECT_EQ(seen, "(time)(faulty)");
}

}  // namespace
}  // namespace tickwell::test
