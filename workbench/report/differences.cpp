#include "report/differences.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "base/text.hpp"

namespace tickwell::workbench {
namespace {

const Track* counterpart(const Recording* run, const Track& track) {
    const Track* found = run ? run->find_track(track.entity, track.name) : nullptr;
    return found && !found->value.points().empty() ? found : nullptr;
}

/// Everything that is compared, by subject and measure.
std::map<std::pair<std::string, std::string>, std::string> measures(const Recording& run,
                                                                    const std::vector<TrackPair>& pairs,
                                                                    const Track* TrackPair::* side) {
    std::map<std::pair<std::string, std::string>, std::string> all{{{"the run", "length"}, duration_text(run.seconds)}};
    for (const TrackPair& pair : pairs) {
        const Track* track = pair.*side;
        if (!track) continue;
        const auto add = [&](const char* measure, double value) {
            all[{track->label(), measure}] = fmt::to_string(value);
        };
        add("start", track->value.first());
        add("end", track->value.last());
        add("lowest", track->value.lowest());
        add("highest", track->value.highest());
        if (!track->max.points().empty()) add("max at the end", track->max.last());
        if (track->value.moved())
            all[{track->label(), "last change"}] = duration_text(track->value.points().back().time);
    }
    for (const Happening& event : run.happenings)
        if (event.kind != "command") all.try_emplace({event.entity, "first " + event.text}, duration_text(event.time));
    for (const Assumption& assumption : run.assumed) all[{"assumed", assumption.subject}] = "yes";
    for (const Expectation& line : run.expectations)
        all[{fmt::format("line {}", line.where.line), line.text}] = line.failed > 0 ? "fails" : "passes";
    return all;
}

}  // namespace

std::vector<TrackPair> pair_tracks(const Recording& own, const Recording* other) {
    std::vector<TrackPair> pairs;
    std::set<std::string> labels;
    for (const Recording* run : {&own, other})
        for (const Track* track : run ? run->shown() : std::vector<const Track*>{})
            if (labels.insert(track->label()).second)
                pairs.push_back({run == &own ? track : counterpart(&own, *track),
                                 run == other ? track : counterpart(other, *track)});
    return pairs;
}

std::vector<Difference> differences(const Recording& own, const Recording& other) {
    const std::vector<TrackPair> pairs = pair_tracks(own, &other);
    auto first = measures(own, pairs, &TrackPair::own), second = measures(other, pairs, &TrackPair::other);
    for (const auto& [key, value] : second) first.try_emplace(key, "none");
    std::vector<Difference> all;
    for (const auto& [key, value] : first)
        if (const std::string& theirs = second.try_emplace(key, "none").first->second; value != theirs)
            all.push_back({key.first, key.second, value, theirs});
    return all;
}

void write_differences(JsonWriter& json, const std::vector<Difference>& all) {
    json.objects("differences", all, [&](const Difference& row) {
        json.member("subject", row.subject)
            .member("measure", row.measure)
            .member("own", row.own)
            .member("other", row.other);
    });
}

}  // namespace tickwell::workbench
