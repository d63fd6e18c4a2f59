#include <tickwell/network.hpp>

#include "net/requests.hpp"

namespace tickwell {

using detail::to_write;
using detail::TrackerModule;

Tracker::Tracker(Store& store) : module_(&detail::StoreCore::of(store).cell<TrackerModule>()) {}

ViewerId Tracker::add_viewer(Entity player, ViewerOptions options) {
    auto& tracker = to_write<TrackerModule>(module_);
    if (!Actor{tracker.core.store, player}.is_player()) throw UsageError("only a player can be a viewer");
    if (options.may_press && !tracker.core.store.resource<detail::Setup>().has_combat())
        throw UsageError("buttons need WorldOptions::edition 2");
    tracker.stats.table.watched = &tracker.audience.slots;
    const ViewerId viewer = tracker.audience.add({options, tracker.core.store.uuid(player)});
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
    const auto& tracker = module_->as<TrackerModule>();
    const detail::Watched* watched = tracker.audience.at(tracker.core.entities.slot_of(entity));
    hide(viewer, watched ? watched->id : detail::Audience::nobody);
}

void Tracker::hide(ViewerId viewer, NetworkId id) {
    detail::Audience& audience = to_write<TrackerModule>(module_).audience;
    if (detail::Viewer& found = audience.viewer(viewer); id != found.self) audience.hide(found, id);
}

std::optional<Entity> Tracker::find(ViewerId viewer, NetworkId id) const {
    const auto& tracker = module_->as<TrackerModule>();
    if (!tracker.audience.viewer(viewer).sight.contains(id)) return std::nullopt;
    const Entity entity = tracker.core.entities.handle(tracker.audience.find(id)->slot);
    return tracker.core.entities.contains(entity) ? std::optional{entity} : std::nullopt;
}

Bytes Tracker::take(ViewerId viewer) {
    detail::ByteWriter& outbox = to_write<TrackerModule>(module_).audience.viewer(viewer).outbox;
    Bytes bytes{outbox.view()};
    outbox.clear();
    return bytes;
}

Result<std::size_t> Tracker::receive(ViewerId viewer, std::string_view bytes) try {
    // They are cut apart first, since a chain may lead to a host's code that removes the viewer.
    std::vector<std::pair<detail::PacketId, Bytes>> frames;
    detail::Audience& audience = to_write<TrackerModule>(module_).audience;
    audience.viewer(viewer).inbox.feed(
        bytes, [&](detail::PacketId id, std::string_view payload) { frames.emplace_back(id, payload); });
    for (const auto& [id, payload] : frames)
        if (audience.viewers.contains(viewer)) take_request(*module_, viewer, id, payload);
    return frames.size();
} catch (const detail::Malformed& fault) {
    return detail::failure("bad-packet", fault.what());
}

void Tracker::set_policy(RequestPolicy allows) { to_write<TrackerModule>(module_).audience.policy = std::move(allows); }

void Tracker::set_press_policy(PressPolicy policy) {
    to_write<TrackerModule>(module_).audience.press_policy = std::move(policy);
}

void Tracker::restrict_spending_to(const std::vector<StatId>& stats) {
    auto& tracker = to_write<TrackerModule>(module_);
    std::vector<std::string> ids;
    ids.reserve(stats.size());
    for (const StatId stat : stats) ids.push_back(tracker.stats.assets.stat(stat).id);
    tracker.audience.spendable = std::move(ids);
    tracker.audience.policy = {};
}

}  // namespace tickwell
