// One scenario on two versions of a pack.
#pragma once

#include "base/json_writer.hpp"
#include "report/recording.hpp"

namespace tickwell::workbench {

/// Either is null if that run has no such track.
struct TrackPair {
    const Track *own, *other;
};

/// The tracks that either run shows. `other` may be null.
std::vector<TrackPair> pair_tracks(const Recording& own, const Recording* other);

struct Difference {
    std::string subject, measure, own, other;
};

std::vector<Difference> differences(const Recording& own, const Recording& other);
void write_differences(JsonWriter& json, const std::vector<Difference>& all);

}  // namespace tickwell::workbench
