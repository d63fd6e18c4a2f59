#include "report/summary.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "base/table.hpp"
#include "commands/subjects.hpp"
#include "report/assumed.hpp"

namespace tickwell::workbench {
namespace {

void write_tracks(std::string& out, const Recording& recording) {
    std::vector<Row> rows{{"", "start", "end", "lowest", "highest"}};
    for (const Track* track : recording.shown()) {
        const Series& value = track->value;
        if (value.moved() || track->watched)
            rows.push_back({track->label(), rounded(value.first()), rounded(value.last()), rounded(value.lowest()),
                            rounded(value.highest()), sparkline(value, recording.seconds, 32)});
    }
    const char* nothing = recording.assumed.empty() ? "  No stat moved.\n" : "  No stat moved in what was run.\n";
    out.append(rows.size() > 1 ? format_table(rows, "<>>>><") : nothing);
    if (recording.recorded_entities < recording.entities)
        out.append(fmt::format("  This covers {} of {} entities; name others with `watch`.\n",
                               recording.recorded_entities, recording.entities));
}

void write_happenings(std::string& out, const Recording& recording) {
    constexpr std::size_t most = 20;
    std::vector<Row> rows;
    std::map<std::string, std::uint64_t> triggers;
    std::uint64_t left_out = 0;
    for (const Happening& event : recording.happenings) {
        if (event.kind == "trigger") ++triggers[event.entity + "." + event.text];
        if (event.kind != "death" && event.kind != "role" && event.kind != "spawn") continue;
        if (rows.size() == most)
            ++left_out;
        else
            rows.push_back({date_text(event.game_time) + " " + clock_text(event.game_time),
                            "after " + duration_text(event.time), event.entity + " " + event.text});
    }
    if (!rows.empty()) out.append("\n" + format_table(rows, "<<<"));
    if (left_out > 0) out.append(fmt::format("  and {} more, which --json lists\n", left_out));
    for (const auto& [kind, count] : recording.dropped)
        if (kind == "death" || kind == "role" || kind == "spawn")
            out.append(
                fmt::format("  and {}, which had no room in the record\n", counted(count, "later " + kind + " event")));
    if (!triggers.empty()) out.append("\n");
    for (const auto& [text, count] : triggers)
        out += printable_lines(fmt::format("  {} {}{}", text, recording.dropped.contains("trigger") ? "at least " : "",
                                           counted(count, "time")));
}

}  // namespace

std::string sparkline(const Series& series, double end_time, std::size_t width) {
    constexpr std::array bars{"▁", "▂", "▃", "▄", "▅", "▆", "▇", "█"};
    const double lowest = series.lowest(), range = series.highest() - lowest;
    std::string line;
    auto point = series.points().begin();
    std::optional<double> current, shown;
    for (std::size_t cell = 1; cell <= width; ++cell) {
        const double before = shown.value_or(series.first()),
                     until = end_time * static_cast<double>(cell) / static_cast<double>(width);
        shown = current;
        for (; point != series.points().end() && (point->time <= until || cell == width); ++point) {
            current = point->value;
            if (!shown || std::abs(point->value - before) > std::abs(*shown - before)) shown = current;
        }
        line += !shown ? " "
                       : bars.at(range == 0 ? 0 : static_cast<std::size_t>(std::lround((*shown - lowest) / range * 7)));
    }
    return line;
}

std::string summary(const Recording& recording, Palette palette) {
    std::string out;
    out.append(fmt::format("\n{}: {} in {}, to {} {} in the game\n\n", palette.styled(Style::Bold, recording.scenario),
                           duration_text(recording.seconds), counted(recording.ticks, "tick"), date_text(recording.end),
                           clock_text(recording.end)));
    write_tracks(out, recording);
    write_happenings(out, recording);
    if (!recording.notes.empty()) out.append("\n");
    for (const std::string& note : recording.notes) out += printable_lines("  " + note);
    out.append(assumed_text(recording.assumed));
    if (recording.expectations.empty()) return out;
    const auto failed = static_cast<std::size_t>(
        std::ranges::count_if(recording.expectations, [](const Expectation& line) { return line.failed > 0; }));
    const std::string all = counted(recording.expectations.size(), "expectation");
    out.append("\n  " +
               (failed == 0 ? palette.styled(Style::Green, all + " passed")
                            : palette.styled(Style::Red, fmt::format("{} of {} failed", failed, all))) +
               "\n");
    return out;
}

}  // namespace tickwell::workbench
