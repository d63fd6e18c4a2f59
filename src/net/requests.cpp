#include "net/requests.hpp"

#include <fmt/format.h>

namespace tickwell::detail {
namespace {

/// One request of one viewer.
struct Asking {
    TrackerModule& tracker;
    ViewerId id;

    [[nodiscard]] Result<Entity> player() const {
        const std::optional<Entity> own = Tracker{tracker.core.store}.find(id, tracker.audience.viewer(id).self);
        if (!own) return failure("absent", "its player is not in the world");
        return *own;
    }

    [[nodiscard]] Result<> check_spending(Slot slot, const StatRequest& request) const {
        const StatsModule& stats = tracker.stats;
        const StatDef& stat = stats.catalogue[request.stat];
        const auto& spendable = tracker.audience.spendable;
        const auto names_it = [&](const std::string& listed) { return same_id(listed, stat.id); };
        if (request.operation != Operation::Add || request.operand > 0)
            return failure("not-allowed", "a stat may only be spent");
        if (stat.is_attribute || (spendable && std::ranges::none_of(*spendable, names_it)))
            return failure("not-allowed", quote(stat.id) + " may not be spent");
        if (!stats.vitals.alive(slot)) return failure("dead", "it is dead");

        const float value = stats.table.value(slot, request.stat);
        if (value + request.operand >= std::max(stats.table.bounds(slot, request.stat).min, 0.0F)) return {};
        return failure("failed", fmt::format("it needs {} of {}, and has {}", -request.operand, quote(stat.id), value));
    }

    [[nodiscard]] Result<> check_policy(Entity entity, const StatRequest& request) const {
        const auto locked = tracker.core.lock(StoreCore::Lock::Everything);
        if (!tracker.audience.policy) return check_spending(entity.index, request);
        if (!tracker.audience.policy(entity, request)) return failure("not-allowed", "the server does not allow that");
        return {};
    }

    [[nodiscard]] Result<> write(const StatRequest& request) const {
        const Result<Entity> entity = player();
        if (!entity) return tl::unexpected{entity.error()};
        if (!tracker.stats.catalogue.defined(request.stat))
            return failure("missing-reference", "there is no such stat");
        if (Result<> allowed = check_policy(*entity, request); !allowed) return allowed;

        Stats stats{tracker.core.store, *entity};
        switch (request.operation) {
            case Operation::Add: stats.add(request.stat, request.operand, Predictable::Self); break;
            case Operation::Set: stats.set(request.stat, request.operand, Predictable::Self); break;
            case Operation::Minimize: stats.minimize(request.stat, Predictable::Self); break;
            case Operation::Maximize: stats.maximize(request.stat, Predictable::Self); break;
            default: stats.reset(request.stat, Predictable::Self);
        }
        return {};
    }
};

void take_number(Viewer& viewer, std::uint32_t number) {
    require_sound(number > viewer.answered, "a request's number did not rise");
    viewer.answered = number;
}

void answer(TrackerModule& tracker, RequestDecided decided, const Result<>& outcome) {
    if (!outcome) {
        decided.refusal = outcome.error();
        write_packet(tracker.audience.viewer(decided.viewer).preamble,
                     packet::Refusal{decided.number, outcome.error().code, outcome.error().message});
    }
    tracker.core.store.emit(std::move(decided));
}

}  // namespace

void decide_request(const ModuleCell& tracker, ViewerId viewer, PacketId id, std::string_view payload) {
    require_sound(id == PacketId::Request, "a client may send only requests");
    const auto asked = read_packet<packet::Asked>(payload);
    const auto op = static_cast<RecordOp>(asked.op);
    require_sound(op >= RecordOp::Add && op <= RecordOp::Reset, "a request has no known operation");
    take_number(tracker.as<TrackerModule>().audience.viewer(viewer), asked.number);

    const StatRequest request{asked.stat, to_operation(op), asked.operand};
    const Result<> outcome = Asking{tracker.as<TrackerModule>(), viewer}.write(request);
    answer(tracker.as<TrackerModule>(), {viewer, asked.number, request}, outcome);
}

}  // namespace tickwell::detail
