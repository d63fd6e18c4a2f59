#include "report/differences.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "base/text.hpp"
#include "report/partings.hpp"

namespace tickwell::workbench {
namespace {

/// Figures about a whole run, by subject and measure.
using Measures = std::map<std::pair<std::string, std::string>, std::string>;

const Track* counterpart(const Recording* run, const Track& track) {
    const Track* found = run ? run->find_track(track.entity, track.name) : nullptr;
    return found && !found->value.points().empty() ? found : nullptr;
}

bool tracks_differ(const Track& own, const Track& other) {
    return std::ranges::any_of(std::array{&Track::value, &Track::min, &Track::max}, [&](const auto series) {
        return (own.*series).trail().parting_from((other.*series).trail()).has_value();
    });
}

void measure_track(const Track& track, Measures& all) {
    const auto add = [&](const char* measure, double value) { all[{track.label(), measure}] = fmt::to_string(value); };
    add("start", track.value.first());
    add("end", track.value.last());
    add("lowest", track.value.lowest());
    add("highest", track.value.highest());
    if (!track.max.points().empty()) add("max at the end", track.max.last());
    if (track.value.moved())
        all[{track.label(), "last change"}] = exact_duration_text(track.value.points().back().time);
}

double seconds_held(const Band& band, double end) {
    const std::vector<Series::Point>& points = band.on.points();
    double total = 0;
    for (std::size_t index = 0; index < points.size(); ++index)
        total +=
            points[index].value * ((index + 1 < points.size() ? points[index + 1].time : end) - points[index].time);
    return total;
}

void measure_events(const Recording& run, Measures& all) {
    for (const Band& band : run.bands)
        if (!band.on.thinned())
            all[{band.subject(), band.label() + ", in all"}] = exact_duration_text(seconds_held(band, run.seconds));
    for (const Happening& event : run.happenings)
        if (event.kind != "command" && !event.is_output())
            all.try_emplace({event.entity, "first " + event.text}, exact_duration_text(event.time));
    for (const auto& [key, trail] : run.trails)
        if (key.second != "command" && key.second != "answer")
            all[{key.first, key.second + " count"}] = fmt::to_string(trail.size());
}

void measure_outcome(const Recording& run, Measures& all) {
    all[{"the run", "length"}] = exact_duration_text(run.seconds);
    for (const Assumption& assumption : run.assumed)
        all[{"assumed", assumption.subject}] = counted(assumption.count, "time");
    for (const Expectation& line : run.expectations) {
        const std::uint64_t tests = line.passed + line.failed;
        std::string outcome = line.failed > 0 ? "fails" : "passes";
        if (tests > 1) outcome += fmt::format(" {} of {} times", line.failed > 0 ? line.failed : tests, tests);
        all[{fmt::format("line {}", line.where.line), line.text}] = outcome;
    }
}

void add_differing_measures(const Recording& own, const Recording& other, std::vector<Difference>& found) {
    Measures first, second;
    for (const Pair<Track>& pair : pair_tracks(own, &other)) {
        if (pair.own) measure_track(*pair.own, first);
        if (pair.other) measure_track(*pair.other, second);
    }
    for (const auto& [run, measures] : {std::pair{&own, &first}, std::pair{&other, &second}}) {
        measure_events(*run, *measures);
        measure_outcome(*run, *measures);
    }
    for (const auto& [key, value] : second) first.try_emplace(key, "none");
    for (const auto& [key, value] : first)
        if (const std::string& theirs = second.try_emplace(key, "none").first->second; value != theirs)
            found.push_back({key.first, key.second, value, theirs});
}

std::vector<Diagnostic> left_out_only_of(const Recording& other, const Recording& own) {
    std::vector<Diagnostic> causes = other.left_out;
    std::erase_if(causes, [&](const Diagnostic& cause) {
        return std::ranges::count(own.left_out, cause.message, &Diagnostic::message) > 0;
    });
    return causes;
}

std::string doubt_about(const Recording& own, const Recording& other) {
    if (!own.assumed.empty() || !other.assumed.empty()) return "in what was assumed";
    if (!own.left_out.empty() || !other.left_out.empty()) return "in the assets that did not load";
    if (own.recorded_entities < own.entities)
        return fmt::format("in the other {} of its {} entities", own.entities - own.recorded_entities, own.entities);
    return "";
}

}  // namespace

std::vector<Pair<Track>> pair_tracks(const Recording& own, const Recording* other) {
    std::vector<Pair<Track>> pairs;
    std::set<std::string> labels;
    const auto add = [&](const Track* mine, const Track* theirs) {
        if (labels.insert(lower_case((mine ? mine : theirs)->label())).second) pairs.push_back({mine, theirs});
    };
    for (const Track* track : own.shown()) add(track, counterpart(other, *track));
    if (!other) return pairs;

    for (const Track* track : other->shown()) add(counterpart(&own, *track), track);
    for (const Track& track : own.tracks)
        if (const Track* theirs = counterpart(other, track); theirs && tracks_differ(track, *theirs))
            add(counterpart(&own, track), theirs);
    return pairs;
}

RunComparison compare_runs(const Recording& own, const Recording& other) {
    RunComparison found{.other_left_out = left_out_only_of(other, own)};
    if (other.status == Unusable) found.other_error = other.diagnostics.back();
    found.was_made = own.status != Unusable && other.status != Unusable;
    if (!found.was_made) return found;

    found.differences = find_partings(own, other);
    std::ranges::stable_sort(found.differences, {}, [](const Difference& row) { return row.when->latest; });
    for (const Difference& row : found.differences) {
        if (!found.parted) found.parted = Parting{row.when->earliest, row.when->latest};
        found.parted->earliest = std::min(found.parted->earliest, row.when->earliest);
    }
    add_differing_measures(own, other, found.differences);
    found.doubt = doubt_about(own, other);
    return found;
}

std::string parting_text(const Parting& parting) {
    const std::string latest = exact_duration_text(parting.latest);
    if (parting.earliest == parting.latest) return "after " + latest;
    return fmt::format("between {} and {}", exact_duration_text(parting.earliest), latest);
}

std::string comparison_verdict(const RunComparison& found) {
    if (found.other_error) return "Nothing was compared, since the other version could not be run.";
    if (!found.was_made) return "Nothing was compared, since this run did not reach its end.";
    if (found.parted) return "The two runs part " + parting_text(*found.parted) + ".";
    if (!found.differences.empty()) return "The two runs differ only in their totals.";
    if (found.doubt.empty()) return "The two versions do the same.";
    return "No difference showed in what was run. The versions may differ " + found.doubt + ".";
}

void write_comparison(JsonWriter& json, const RunComparison& found) {
    const auto latest = [](const std::optional<Parting>& when) {
        return when ? std::optional{when->latest} : std::nullopt;
    };
    json.member("compared", found.was_made)
        .member("verdict", comparison_verdict(found))
        .member("parted", latest(found.parted));
    json.member("otherError", found.other_error).list("otherLeftOut", found.other_left_out);
    json.objects("differences", found.differences, [&](const Difference& row) {
        json.member("subject", row.subject)
            .member("measure", row.measure)
            .member("own", row.own)
            .member("other", row.other);
        json.member("elapsed", latest(row.when)).member("when", row.when ? parting_text(*row.when) : "");
    });
}

}  // namespace tickwell::workbench
