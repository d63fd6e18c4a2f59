#include "report/html.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "report/differences.hpp"
#include "report/embedded.hpp"
#include "report/formats.hpp"

namespace tickwell::workbench {
namespace {

/// With the marks, this keeps a report under 5 MB.
constexpr std::size_t points_in_a_report = 140'000;

void write_run(JsonWriter& json, const Recording& run, const Recording* other, std::size_t budget) {
    const std::vector<TrackPair> pairs = pair_tracks(run, other);
    const std::size_t most = std::clamp<std::size_t>(budget / (4 * pairs.size() + run.bands.size() + 1), 8, 4096);
    write_outcome(json, run);
    json.objects("tracks", pairs, [&](const TrackPair& pair) {
        const Track& named = pair.own ? *pair.own : *pair.other;
        json.member("entity", named.entity).member("name", named.name);
        write_series(json, "value", pair.own ? pair.own->value : Series{}, most);
        write_series(json, "min", named.min, most);
        write_series(json, "max", named.max, most);
        write_series(json, "other", pair.other ? pair.other->value : Series{}, most);
    });
    json.objects("bands", run.bands, [&](const Band& band) {
        json.member("entity", band.entity).member("kind", band.kind).member("name", band.name);
        write_series(json, "on", band.on, most);
    });
    json.objects("dropped", run.dropped,
                 [&](const auto& entry) { json.member("kind", entry.first).member("count", entry.second); });
    json.member("otherElapsed", other ? other->seconds : 0);
    if (other) write_differences(json, differences(run, *other));
}

}  // namespace

std::string html_page(std::string_view title, std::string_view script, std::string_view data) {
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
                       escape_markup(title), embedded("web/style.css"), safe, embedded("chart.min.js"),
                       embedded(script));
}

void write_series(JsonWriter& json, std::string_view key, Series series, std::size_t most) {
    series.thin(most);
    json.list(key, series.points(), [&](Series::Point point) {
        json.value(std::round(point.time * 1000) / 1000);
        json.value(static_cast<float>(point.value));
    });
}

std::string run_report(std::span<const Recording> recordings, std::span<const Recording> others,
                       std::string_view other_pack) {
    const std::string data = json_object([&](JsonWriter& json) {
        json.member("otherPack", other_pack).objects("runs", recordings, [&](const Recording& run) {
            write_run(json, run, others.empty() ? nullptr : &others[static_cast<std::size_t>(&run - recordings.data())],
                      points_in_a_report / recordings.size());
        });
    });
    return html_page(recordings[0].scenario, "web/run_report.js", data);
}

}  // namespace tickwell::workbench
