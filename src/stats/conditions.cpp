#include "stats/conditions.hpp"

#include <algorithm>

namespace tickwell::detail {

bool Conditions::holds_at(const Test& test, Slot slot, Duration time) const {
    return before_inverse(test, slot, time) != test.inverse;
}

bool Conditions::before_inverse(const Test& test, Slot slot, Duration time) const {
    const auto part_holds = [&](const Test& part) { return holds_at(part, slot, time); };
    switch (test.kind) {
        case Test::Kind::All: return std::ranges::all_of(test.parts, part_holds);
        case Test::Kind::Any: return std::ranges::any_of(test.parts, part_holds);
        case Test::Kind::Marked: return facts_.has(slot, test.mark);
        case Test::Kind::Recent: return time - facts_.time_of(slot, test.stamp) < delay_of(test);
        case Test::Kind::InRange: {
            const float value = table_.value(slot, test.stat);
            return table_.column(test.stat).definition->defined && value >= test.lowest && value <= test.highest;
        }
        case Test::Kind::Host: break;
    }
    const auto locked = core_.lock(StoreCore::Lock::Everything);
    return ask_host(test.host, slot);
}

bool Conditions::ask_host(const Condition& condition, Slot slot) const {
    const Entity entity = core_.entities.handle(slot);
    return condition({core_.store, entity, Stats{core_.store, entity}, Actor{core_.store, entity}, clock_});
}

}  // namespace tickwell::detail
