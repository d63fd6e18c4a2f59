// A client that shows its spending at once. Two queues stand in for a network with three ticks of delay each way.
#include <deque>
#include <iostream>
#include <tickwell/tickwell.hpp>
#include <utility>

namespace {

class SlowWire {
public:
    tickwell::Bytes carry(tickwell::Bytes bytes) {
        on_the_way_.push_back(std::move(bytes));
        bytes = std::move(on_the_way_.front());
        on_the_way_.pop_front();
        return bytes;
    }

private:
    std::deque<tickwell::Bytes> on_the_way_{3};
};

}  // namespace

int main() {
    tickwell::World world{tickwell::load_assets().value()};
    auto tracker = world.tracker();
    const auto hero = world.spawn_player();
    world.stats(hero).set(tickwell::stat::health, 50);
    const auto viewer = tracker.add_viewer(hero);

    tickwell::Replica replica;
    SlowWire up, down;
    float shown = 0;
    for (int tick = 1; tick <= 30; ++tick) {
        // The first is affordable, and the second is not.
        tickwell::Bytes request;
        if (tick == 5 || tick == 20) request = replica.predict({tickwell::stat::health, tickwell::Operation::Add, -30});

        tracker.receive(viewer, up.carry(request)).value();
        world.tick();
        replica.receive(down.carry(tracker.take(viewer))).value();
        replica.advance(tickwell::from_seconds(1.0 / 30));

        const auto health = replica.stat(replica.self().value_or(tickwell::NetworkId{}), tickwell::stat::health);
        if (health && std::exchange(shown, health->value) != health->value)
            std::cout << "tick " << tick << ": the client shows " << shown << ", the server has "
                      << world.stats(hero).get(tickwell::stat::health) << '\n';
    }
}
