// Follows server.cpp with a Replica, and spends some Stamina now and then. It is built against release 1.

#include <sstream>

#include "relay.hpp"

namespace {

using namespace tickwell;

/// Returns how many of the server's values the replica does not show.
int count_differences(const Replica& replica, const std::string& truth) {
    std::istringstream lines{truth};
    int entity = 0, differences = 0;
    std::string id;
    for (float value = 0, max = 0; lines >> entity >> id >> value >> max;) {
        const auto shown = replica.stat(NetworkId{entity}, replica.find_stat(id).value()).value();
        if (shown.value == value && shown.max == max) continue;
        std::cerr << id << " shows " << shown.value << " of " << shown.max << ", and is " << value << " of " << max
                  << '\n';
        ++differences;
    }
    return differences;
}

}  // namespace

int main() {
    Replica replica;
    int ticks = 0, differences = 0;
    while (const std::optional<Bytes> bytes = relay::receive()) {
        replica.receive(*bytes).value();
        differences += count_differences(replica, relay::receive().value());
        const bool spends = ++ticks % 40 == 0;
        relay::send(spends ? replica.predict({stat::stamina, Operation::Add, -1}) : Bytes{});
    }
    std::cerr << "The replica followed " << ticks << " ticks, with " << differences << " differences.\n";
    return ticks == 300 && differences == 0 && replica.unanswered() == 0 ? 0 : 1;
}
