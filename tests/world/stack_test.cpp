#include <pthread.h>

#include "interactions/weapons.hpp"
#include "npc/roles.hpp"

namespace tickwell::test {
namespace {

/// Runs `work` on a stack of its own, filled with a pattern, and returns how many bytes of that it has overwritten.
std::size_t stack_used_by(std::function<void()> work) {
#ifdef __linux__
    constexpr unsigned char pattern = 0xA5;
    std::vector<unsigned char> stack(4U << 20U, pattern);
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstack(&attributes, stack.data(), stack.size());
    const auto run = [](void* function) -> void* {
        (*static_cast<std::function<void()>*>(function))();
        return nullptr;
    };
    pthread_t thread{};
    if (pthread_create(&thread, &attributes, run, &work) == 0) pthread_join(thread, nullptr);
    pthread_attr_destroy(&attributes);
    return static_cast<std::size_t>(stack.end() -
                                    std::ranges::find_if(stack, [](unsigned char byte) { return byte != pattern; }));
#else
    work();
    return 0;
#endif
}

/// How deep each kind of node is nested. A role's file has room for about 60 of them in all.
struct Depths {
    int instructions, sensors, actions;
};

/// A role with the deepest chain at the bottom.
Assets deepest_assets(Depths depths) {
    Files files;
    constexpr int chain_depth = 127;
    for (int level = 0; level < chain_depth; ++level)
        files[fmt::format("Roots/C{}", level)] =
            root(level + 1 < chain_depth ? fmt::format("'C{}',{}", level + 1, mark(0)) : mark(1));

    std::string actions = "{'Type':'Attack','Attack':'C0'},{'Type':'Reached'}";
    for (int level = 0; level < depths.actions; ++level) actions = "{'Type':'Sequence','Actions':[" + actions + "]}";
    std::string sensor = "{'Type':'Player','Range':5}";
    for (int level = 0; level < depths.sensors; ++level) sensor = "{'Type':'And','Sensors':[" + sensor + "]}";
    std::string instruction = "{'Sensor':" + sensor + ",'Actions':[" + actions + "]}";
    for (int level = 0; level < depths.instructions; ++level) instruction = "{'Instructions':[" + instruction + "]}";
    files["Roles/Deep"] = role(instruction);
    return load(files);
}

std::size_t stack_for(const Assets& assets, int edition) {
    World world{assets, {.edition = edition}};
    const Entity player = world.spawn_player(), npc = world.spawn_npc("Deep").value();
    const std::size_t used = stack_used_by([&] {
        world.effects(player).use("C0").value();
        run_ticks(world, 2);
    });
    EXPECT_EQ(world.events<ActionReached>().size(), 2U);
    EXPECT_EQ(world.stats(edition == 1 ? player : npc).get(assets.find_stat("SignatureCharges").value()), 1);
    return used;
}

TEST(Stack, TheDeepestRoleAndChainFitInWhatTheHeaderStates) {
#if defined(__OPTIMIZE__) && !defined(__SANITIZE_ADDRESS__) && !defined(__SANITIZE_THREAD__)
    constexpr std::size_t allowed = 64U << 10U;
#else
    constexpr std::size_t allowed = 2U << 20U;
#endif
    for (const Depths depths : {Depths{58, 0, 0}, Depths{0, 58, 0}, Depths{0, 0, 58}})
        for (const int edition : {1, 2}) EXPECT_LT(stack_for(deepest_assets(depths), edition), allowed) << edition;
}

}  // namespace
}  // namespace tickwell::test
