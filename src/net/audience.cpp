#include "net/audience.hpp"

#include <algorithm>

namespace tickwell::detail {

Viewer& Audience::viewer(ViewerId id) {
    const auto found = viewers.find(id);
    if (found == viewers.end()) throw UsageError("there is no such viewer");
    return found->second;
}

ViewerId Audience::add(Viewer viewer) {
    return viewers.emplace(ViewerId{++last_viewer_}, std::move(viewer)).first->first;
}

void Audience::remove(ViewerId id) {
    Viewer& leaving = viewer(id);
    while (!leaving.sight.empty()) hide(leaving, leaving.sight.begin()->first);
    viewers.erase(id);
    waiting.erase(id);
}

Watched* Audience::find(NetworkId id) {
    const auto found = watched_.find(id);
    return found == watched_.end() ? nullptr : &found->second;
}

void Audience::place(Watched* watched, Slot slot) {
    by_slot_.at(slot) = watched;
    slots.assign(slot, watched != nullptr);
}

NetworkId Audience::show(Viewer& viewer, Slot slot, const EntityTable& entities) {
    while (!at(slot)) {
        const NetworkId id{static_cast<std::int32_t>(++last_id_ & 0x7FFF'FFFFU)};
        if (id == nobody) continue;
        if (const auto [entry, unused] = watched_.try_emplace(id, Watched{id, slot, entities.uuid(slot)}); unused)
            place(&entry->second, slot);
    }
    Watched& watched = *at(slot);
    if (viewer.sight.emplace(watched.id, false).second) {
        ++watched.sightings;
        viewer.arrived.push_back(watched.id);
    }
    return watched.id;
}

void Audience::hide(Viewer& viewer, NetworkId id) {
    if (viewer.sight.erase(id) == 0) return;
    viewer.removed.push_back(id);
    Watched& watched = *find(id);
    std::erase(watched.viewers, &viewer);
    if (--watched.sightings > 0) return;
    if (at(watched.slot) == &watched) place(nullptr, watched.slot);
    watched_.erase(id);
}

void Audience::hide_from_all(NetworkId id) {
    const Watched& watched = *find(id);
    if (watched.viewers.size() == watched.sightings)
        for (Viewer* viewer : std::vector{watched.viewers}) hide(*viewer, id);
    else
        for (auto& [key, viewer] : viewers) hide(viewer, id);
}

void Audience::start_over(const EntityTable& entities) {
    by_slot_ = {};
    slots = {};
    std::vector<NetworkId> gone;
    for (auto& [id, watched] : watched_) {
        watched.viewers.clear();
        if (const auto slot = entities.find(watched.uuid))
            place(&watched, watched.slot = *slot);
        else
            gone.push_back(id);
    }
    std::ranges::sort(gone);
    for (const NetworkId id : gone) hide_from_all(id);
    for (auto& [key, viewer] : viewers) send_anew(viewer);
}

void Audience::rebind(Viewer& viewer, NetworkId self) {
    viewer.self = self;
    viewer.greeted = false;
    for (const auto& [id, sent] : viewer.sight) std::erase(find(id)->viewers, &viewer);
    send_anew(viewer);
}

void Audience::send_anew(Viewer& viewer) {
    viewer.has_catalogue = false;
    viewer.arrived.clear();
    for (auto& [id, sent] : viewer.sight) {
        sent = false;
        viewer.arrived.push_back(id);
    }
    std::ranges::sort(viewer.arrived);
}

}  // namespace tickwell::detail
