// What a rollback and a predicting client cost.
#pragma once

#include "driver.hpp"
#include "engine.hpp"

namespace bench {

enum class RollbackPart : std::uint8_t { Snapshot, Restore, Ticks, Whole };

/// A world in the middle of the rpg workload goes eight ticks on, and back. The figure is for the whole world.
inline Figures rollback(std::uint64_t count, RollbackPart part) {
    constexpr std::uint64_t rounds = 500;
    Driver<Engine> driver{*find_workload("rpg"), count, tickwell::WorldOptions{}};
    driver.run();
    tickwell::World& world = driver.engine().world;
    Stopwatch watch, others;
    const auto watch_for = [&](RollbackPart timed) -> Stopwatch& {
        return part == timed || part == RollbackPart::Whole ? watch : others;
    };

    tickwell::Bytes bytes;
    for (std::uint64_t round = 0; round < rounds; ++round) {
        watch_for(RollbackPart::Snapshot).time([&] { bytes = world.snapshot(); });
        watch_for(RollbackPart::Ticks).time([&] {
            for (int tick = 0; tick < 8; ++tick) world.tick();
        });
        watch_for(RollbackPart::Restore).time([&] { world.restore(bytes).value(); });
    }
    return {watch.nanoseconds_per(rounds), static_cast<double>(bytes.size()) / static_cast<double>(count),
            world.hash()};
}

/// Clients that keep swinging a sabre, and hear from the server three ticks late. The figure is for one of them and one
/// tick, on the server or on that client. The bytes are those that it gets.
inline Figures predicting(std::uint64_t count, bool on_the_client) {
    constexpr std::uint64_t ticks = 300, delay = 3;
    const auto assets = tickwell::load_assets({std::filesystem::path{TICKWELL_BENCH_DIR} / "melee-pack"}).value();
    tickwell::World world{assets, {.edition = 2}};
    struct Client {
        tickwell::ViewerId viewer;
        tickwell::Replica replica;
        std::array<tickwell::Bytes, delay> on_the_way{};
    };
    std::vector<Client> clients;
    while (clients.size() < count) {
        const tickwell::Entity player = world.spawn_player();
        world.gear(player).equip(tickwell::GearSlot::Weapon, "Sabre").value();
        clients.push_back({world.tracker().add_viewer(player, {.may_press = true}), tickwell::Replica{assets}});
    }

    Stopwatch server, client;
    std::size_t sent = 0;
    for (std::uint64_t tick = 0; tick < ticks; ++tick) {
        server.time([&] { world.tick(); });
        for (auto& [viewer, replica, on_the_way] : clients) {
            const tickwell::Bytes arrived = std::exchange(on_the_way.at(tick % delay), world.tracker().take(viewer));
            sent += arrived.size();
            tickwell::Bytes request;
            client.time([&, &replica = replica] {
                replica.receive(arrived).value();
                replica.advance(tickwell::Duration{second / 30});
                if (replica.check_prediction()) request = replica.press({tickwell::Button::Primary}).value_or("");
            });
            server.time([&, viewer = viewer] { world.tracker().receive(viewer, request).value(); });
        }
    }
    return {(on_the_client ? client : server).nanoseconds_per(ticks * count),
            static_cast<double>(sent) / static_cast<double>(ticks * count), world.hash()};
}

}  // namespace bench
