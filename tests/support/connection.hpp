#pragma once

#include "support/packs.hpp"

namespace tickwell::test {

/// A viewer and its replica, with no delay between them.
struct Connection {
    Connection(World& its_world, Entity player, ViewerOptions options = {}, Replica its_replica = {})
        : world(its_world), viewer(world.tracker().add_viewer(player, options)), replica(std::move(its_replica)) {}

    void send(const Bytes& request) const { world.tracker().receive(viewer, request).value(); }
    void listen() { replica.receive(world.tracker().take(viewer)).value(); }
    void tick() {
        world.tick();
        listen();
    }
    [[nodiscard]] NetworkId self() const { return replica.self().value(); }
    [[nodiscard]] float shown(StatId stat) const { return replica.stat(self(), stat).value().value; }

    World& world;
    ViewerId viewer;
    Replica replica;
};

}  // namespace tickwell::test
