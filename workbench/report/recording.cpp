#include "report/recording.hpp"

#include <algorithm>

#include "base/text.hpp"

namespace tickwell::workbench {

const Track* Recording::find_track(const std::string& entity, const std::string& name) const {
    const auto place = track_places.find({entity, lower_case(name)});
    return place == track_places.end() ? nullptr : &tracks[place->second];
}

Track& Recording::track(const std::string& entity, const std::string& name) {
    const auto [place, fresh] = track_places.try_emplace({entity, lower_case(name)}, tracks.size());
    return fresh ? tracks.emplace_back(Track{entity, name}) : tracks[place->second];
}

std::vector<const Track*> Recording::shown() const {
    const bool any_watched = std::ranges::any_of(tracks, &Track::watched);
    std::vector<const Track*> chosen;
    for (const Track& track : tracks)
        if (!track.value.points().empty() &&
            (any_watched ? track.watched : track.value.moved() || track.min.moved() || track.max.moved()))
            chosen.push_back(&track);
    return chosen;
}

}  // namespace tickwell::workbench
