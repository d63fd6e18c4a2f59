#include "report/html.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "base/text.hpp"
#include "report/differences.hpp"
#include "report/embedded.hpp"
#include "report/formats.hpp"

namespace tickwell::workbench {
namespace {

/// With the marks, this keeps a report under 5 MB.
constexpr std::size_t points_in_a_report = 110'000;

/// How many points each series may have. Those that need fewer leave their share to the others.
std::size_t points_for_each(std::vector<std::size_t> sizes, std::size_t budget) {
    constexpr std::size_t fewest = 8, most = 16'384;
    std::ranges::sort(sizes);
    for (std::size_t index = 0; index < sizes.size(); ++index) {
        const std::size_t share = budget / (sizes.size() - index);
        if (sizes[index] > share) return std::max(share, fewest);
        budget -= sizes[index];
    }
    return most;
}

void add_sizes(const Recording& run, std::span<const Track* const> tracks, std::vector<std::size_t>& sizes) {
    for (const Track* track : tracks)
        for (const Series* series : {&track->value, &track->min, &track->max}) sizes.push_back(series->points().size());
    for (const Band& band : run.bands) sizes.push_back(band.on.points().size());
    sizes.push_back(run.days.points().size());
}

/// What is drawn of one version's run.
void write_drawing(JsonWriter& json, const Recording& run, std::span<const Track* const> tracks, std::size_t most) {
    write_outcome(json, run);
    json.objects("tracks", tracks, [&](const Track* track) {
        json.member("entity", track->entity).member("name", track->name);
        write_series(json, "value", track->value, most);
        write_series(json, "min", track->min, most);
        write_series(json, "max", track->max, most);
    });
    json.objects("bands", run.bands, [&](const Band& band) {
        json.member("entity", band.entity).member("kind", band.kind).member("name", band.name);
        write_series(json, "on", band.on, most);
    });
    write_series(json, "days", run.days, most);
    json.list("output", run.happenings, [&](const Happening& said) {
        if (said.is_output())
            json.value([&] { json.member("elapsed", said.time).list("text", split(said.text, '\n')); });
    });
    json.objects("dropped", run.dropped,
                 [&](const auto& entry) { json.member("kind", entry.first).member("count", entry.second); });
}

void write_run(JsonWriter& json, const Recording& run, const Recording* versus, std::size_t budget) {
    const std::optional<RunComparison> found = versus ? std::optional{compare_runs(run, *versus)} : std::nullopt;
    const Recording* other = found && found->was_made ? versus : nullptr;
    std::vector<const Track*> own_tracks, other_tracks;
    for (const Pair<Track>& pair : pair_tracks(run, other)) {
        if (pair.own) own_tracks.push_back(pair.own);
        if (pair.other) other_tracks.push_back(pair.other);
    }
    std::vector<std::size_t> sizes;
    add_sizes(run, own_tracks, sizes);
    if (other) add_sizes(*other, other_tracks, sizes);
    const std::size_t most = points_for_each(std::move(sizes), budget);

    write_drawing(json, run, own_tracks, most);
    json.member("entities", run.entities).member("recordedEntities", run.recorded_entities);
    if (found) json.member("comparison", [&] { write_comparison(json, *found); });
    if (other) json.member("other", [&] { write_drawing(json, *other, other_tracks, most); });
}

}  // namespace

std::string html_page(std::string_view title, std::string_view data) {
    // In JSON a `<` is only ever inside a string, where its escape means the same and cannot end the element.
    std::string safe;
    for (const char letter : data) safe += letter == '<' ? std::string_view{"\\u003c"} : std::string_view{&letter, 1};
    return fmt::format(R"(<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; script-src 'unsafe-inline'; style-src 'unsafe-inline'; img-src data:">
<link rel="icon" href="data:,">
<title>{} - Tickwell</title>
<style>{}</style>
<main></main>
<script type="application/json" id="data">{}</script>
<script>{}</script>
<script type="module">{}</script>
</html>
)",
                       escape_markup(title), embedded("web/style.css"), safe, embedded("web/chart.min.js"),
                       embedded("web/report.js"));
}

void write_series(JsonWriter& json, std::string_view key, const Series& series, std::size_t most) {
    const std::vector<Series::Point> points = series.thinned_to(most);
    json.member(key, [&] {
        json.list("steps", points, [&](Series::Point point) {
            json.value(std::round(point.time * 10'000) / 10'000);
            json.value(point.value);
        });
        if (points.size() < series.trail().size()) json.member("thinned", true);
    });
}

void write_runs(JsonWriter& json, std::span<const Recording> recordings, std::span<const Recording> others,
                std::string_view other_pack) {
    json.member("kind", "runs").member("otherPack", other_pack).objects("runs", recordings, [&](const Recording& run) {
        const auto index = static_cast<std::size_t>(&run - recordings.data());
        write_run(json, run, others.empty() ? nullptr : &others[index], points_in_a_report / recordings.size());
    });
}

std::string run_report(std::span<const Recording> recordings, std::span<const Recording> others,
                       std::string_view other_pack) {
    const std::string data = json_object([&](JsonWriter& json) { write_runs(json, recordings, others, other_pack); });
    return html_page(recordings[0].scenario, data);
}

}  // namespace tickwell::workbench
