#include "net/requests.hpp"

#include <fmt/format.h>

namespace tickwell::detail {
namespace {

using RequestPacket = decltype(WaitingRequest::packet);

std::uint32_t number_of(const RequestPacket& packet) {
    return std::visit([](const auto& request) { return request.number; }, packet);
}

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

    [[nodiscard]] bool is_early(const packet::Press& asked) const {
        const Result<Entity> entity = player();
        if (asked.is_release || !entity || !tracker.core.store.resource<Setup>().has_combat()) return false;
        const Combat combat{tracker.core.store, *entity};
        return combat.busy() || combat.ready_at(asked.request.button).value_or(Duration{}) > tracker.stats.now;
    }

    [[nodiscard]] Result<PressOptions> aim(Entity entity, const PressRequest& request) const {
        PressOptions options{.hold = request.hold, .refuse_if_failed = true};
        // One target of several may well have gone while the press was on its way.
        for (const NetworkId target : request.targets)
            if (const std::optional<Entity> seen = Tracker{tracker.core.store}.find(id, target))
                options.targets.push_back(*seen);
        if (options.targets.empty() && !request.targets.empty()) return failure("unseen", "no target is in sight");
        if (!tracker.audience.press_policy) return options;
        const auto locked = tracker.core.lock(StoreCore::Lock::Everything);
        PendingPress pending{id, entity, request.button, std::move(options)};
        if (const Result<> allowed = tracker.audience.press_policy(pending); !allowed)
            return tl::unexpected{allowed.error()};
        return std::move(pending.options);
    }

    [[nodiscard]] Result<> press(const packet::Press& asked) const {
        Store& store = tracker.core.store;
        if (!tracker.audience.viewer(id).options.may_press || !store.resource<Setup>().has_combat())
            return failure("not-allowed", "this client may not press buttons");
        const Result<Entity> entity = player();
        if (!entity) return tl::unexpected{entity.error()};
        if (asked.is_release) {
            Combat{store, *entity}.release(asked.request.button);
            return {};
        }
        const Result<PressOptions> options = aim(*entity, asked.request);
        if (!options) return tl::unexpected{options.error()};
        const auto pressed = Combat{store, *entity}.press(asked.request.button, *options);
        if (!pressed) return tl::unexpected{pressed.error()};
        return {};
    }
};

void answer(TrackerModule& tracker, RequestDecided decided, const Result<>& outcome) {
    if (!outcome) {
        decided.refusal = outcome.error();
        if (tracker.audience.viewers.contains(decided.viewer))
            write_packet(tracker.audience.viewer(decided.viewer).preamble,
                         packet::Refusal{decided.number, outcome.error().code, outcome.error().message});
    }
    tracker.core.store.emit(std::move(decided));
}

void decide(const ModuleCell& tracker, ViewerId viewer, const packet::Asked& asked) {
    const StatRequest request{asked.stat, to_operation(static_cast<RecordOp>(asked.op)), asked.operand};
    const Result<> outcome = Asking{tracker.as<TrackerModule>(), viewer}.write(request);
    answer(tracker.as<TrackerModule>(), {viewer, asked.number, request}, outcome);
}

void decide(const ModuleCell& tracker, ViewerId viewer, const packet::Press& asked) {
    RequestDecided decided{viewer, asked.number, asked.request};
    if (asked.is_release) decided.request = ReleaseRequest{asked.request.button};
    const Result<> outcome = Asking{tracker.as<TrackerModule>(), viewer}.press(asked);
    answer(tracker.as<TrackerModule>(), std::move(decided), outcome);
}

/// In order, up to the first that must wait.
void decide_those_of(const ModuleCell& tracker, ViewerId id) {
    constexpr std::size_t most_waiting = 32;
    Audience& audience = tracker.as<TrackerModule>().audience;
    // A chain may lead to a host's code that removes the viewer.
    while (audience.viewers.contains(id) && !audience.viewer(id).waiting.empty()) {
        Viewer& viewer = audience.viewer(id);
        const WaitingRequest& first = viewer.waiting.front();
        const auto* press = std::get_if<packet::Press>(&first.packet);
        const bool may_wait = press && first.patience > Duration::zero() && viewer.waiting.size() <= most_waiting;
        if (may_wait && Asking{tracker.as<TrackerModule>(), id}.is_early(*press)) {
            audience.waiting.insert(id);
            return;
        }
        const auto packet = first.packet;
        viewer.waiting.pop_front();
        viewer.answered = number_of(packet);
        std::visit([&](const auto& request) { decide(tracker, id, request); }, packet);
    }
    audience.waiting.erase(id);
}

RequestPacket read_request(PacketId id, std::string_view payload) {
    if (id == PacketId::Press) {
        auto press = read_packet<packet::Press>(payload);
        require_sound(press.request.targets.size() <= PressRequest::most_targets, "a press has too many targets");
        require_sound(press.request.button <= Button::Use, "a request has no known button");
        return press;
    }
    require_sound(id == PacketId::Request, "a client may send only requests");
    const auto asked = read_packet<packet::Asked>(payload);
    const auto op = static_cast<RecordOp>(asked.op);
    require_sound(op >= RecordOp::Add && op <= RecordOp::Reset, "a request has no known operation");
    return asked;
}

}  // namespace

void take_request(const ModuleCell& tracker, ViewerId viewer, PacketId id, std::string_view payload) {
    const RequestPacket packet = read_request(id, payload);
    Viewer& sender = tracker.as<TrackerModule>().audience.viewer(viewer);
    require_sound(number_of(packet) > sender.received, "a request's number did not rise");
    sender.received = number_of(packet);
    sender.waiting.push_back({packet, sender.options.may_press ? sender.options.press_grace : Duration{}});
    decide_those_of(tracker, viewer);
}

void decide_waiting_requests(const ModuleCell& tracker, Duration dt) {
    Audience& audience = tracker.as<TrackerModule>().audience;
    for (const ViewerId viewer : std::set{audience.waiting}) decide_those_of(tracker, viewer);
    for (const ViewerId viewer : audience.waiting)
        for (WaitingRequest& request : audience.viewer(viewer).waiting) request.patience -= dt;
}

}  // namespace tickwell::detail
