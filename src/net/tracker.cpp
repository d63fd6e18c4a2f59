#include <tickwell/network.hpp>

#include "net/tracker_module.hpp"

namespace tickwell {

using detail::to_write;
using detail::TrackerModule;

namespace {

bool is_affordable_spending(const detail::StatsModule& stats, detail::Slot slot, const StatRequest& request) {
    if (stats.catalogue[request.stat].is_attribute) return false;
    const float value = stats.table.value(slot, request.stat);
    return request.operation == Operation::Add && request.operand <= 0 && stats.vitals.alive(slot) &&
           value + request.operand >= std::max(stats.table.bounds(slot, request.stat).min, 0.0F);
}

void decide(TrackerModule& tracker, detail::Viewer& viewer, const detail::packet::Asked& asked) {
    const auto op = static_cast<detail::RecordOp>(asked.op);
    detail::require_sound(op >= detail::RecordOp::Add && op <= detail::RecordOp::Reset,
                          "a request has no known operation");
    detail::require_sound(asked.number > viewer.answered, "a request's number did not rise");
    viewer.answered = asked.number;
    const StatRequest request{asked.stat, to_operation(op), asked.operand};
    const detail::Watched* own = tracker.audience.find(viewer.self);
    if (!own || !tracker.core.entities.live().test(own->slot) || !tracker.stats.catalogue.defined(request.stat)) return;
    const detail::Slot slot = own->slot;
    const auto allowed = [&] {
        const auto locked = tracker.core.lock(detail::StoreCore::Lock::Everything);
        const RequestPolicy& policy = tracker.audience.policy;
        return policy ? policy(tracker.core.entities.handle(slot), request)
                      : is_affordable_spending(tracker.stats, slot, request);
    };
    if (allowed()) tracker.stats.table.write(slot, request.stat, request.operation, request.operand, Predictable::Self);
}

}  // namespace

Tracker::Tracker(Store& store) : module_(&detail::StoreCore::of(store).cell<TrackerModule>()) {}

ViewerId Tracker::add_viewer(Entity player, ViewerOptions options) {
    auto& tracker = to_write<TrackerModule>(module_);
    if (!Actor{tracker.core.store, player}.is_player()) throw UsageError("only a player can be a viewer");
    tracker.stats.table.watched = &tracker.audience.slots;
    const ViewerId viewer = tracker.audience.add({options});
    tracker.audience.viewer(viewer).self = show(viewer, player);
    return viewer;
}

void Tracker::remove_viewer(ViewerId viewer) { to_write<TrackerModule>(module_).audience.remove(viewer); }

NetworkId Tracker::show(ViewerId viewer, Entity entity) {
    auto& tracker = to_write<TrackerModule>(module_);
    return tracker.audience.show(tracker.audience.viewer(viewer), tracker.core.entities.slot_of(entity),
                                 tracker.core.entities);
}

void Tracker::hide(ViewerId viewer, Entity entity) {
    auto& tracker = to_write<TrackerModule>(module_);
    detail::Viewer& found = tracker.audience.viewer(viewer);
    if (const detail::Watched* watched = tracker.audience.at(tracker.core.entities.slot_of(entity));
        watched && watched->id != found.self)
        tracker.audience.hide(found, watched->id);
}

Bytes Tracker::take(ViewerId viewer) {
    detail::ByteWriter& outbox = to_write<TrackerModule>(module_).audience.viewer(viewer).outbox;
    Bytes bytes{outbox.view()};
    outbox.clear();
    return bytes;
}

Result<std::size_t> Tracker::receive(ViewerId viewer, std::string_view bytes) try {
    auto& tracker = to_write<TrackerModule>(module_);
    detail::Viewer& sender = tracker.audience.viewer(viewer);
    std::size_t requests = 0;
    sender.inbox.feed(bytes, [&](detail::PacketId id, std::string_view payload) {
        detail::require_sound(id == detail::PacketId::Request, "a client may send only requests");
        decide(tracker, sender, detail::read_packet<detail::packet::Asked>(payload));
        ++requests;
    });
    return requests;
} catch (const detail::Malformed& fault) {
    return detail::failure("bad-packet", fault.what());
}

void Tracker::set_policy(RequestPolicy allows) { to_write<TrackerModule>(module_).audience.policy = std::move(allows); }

}  // namespace tickwell
