// A study for other programs to read.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <cmath>

#include "report/assumed.hpp"
#include "report/formats.hpp"
#include "study/statistics.hpp"
#include "study/study_report.hpp"

namespace tickwell::workbench {
namespace {

std::string answer_text(const StudyResults::Column& column, double value) {
    if (column.kind == StudyResults::Column::Kind::Truth) return value != 0 ? "true" : "false";
    return column.kind == StudyResults::Column::Kind::Text ? column.texts[static_cast<std::size_t>(value)]
                                                           : fmt::to_string(value);
}

void write_answer(JsonWriter& json, const StudyResults& results, const StudyResults::Column& column,
                  std::size_t point) {
    const std::vector<double> values = results.values_at(column, point);
    json.member("subject", column.label).member("line", column.line).member("runs", values.size());
    if (values.empty()) return;
    if (column.kind != StudyResults::Column::Kind::Number) {
        json.objects("values", frequencies(column, values),
                     [&](const auto& entry) { json.member("value", entry.first).member("runs", entry.second); });
        return;
    }
    const Distribution found{values};
    const auto [low, high] = found.interval_of_mean();
    json.member("mean", found.mean());
    if (values.size() > 1) json.member("spread", found.spread()).list("interval", std::array{low, high});
    for (const auto& [key, share] : {std::pair{"lowest", 0.0},
                                     {"p5", 0.05},
                                     {"p25", 0.25},
                                     {"median", 0.5},
                                     {"p75", 0.75},
                                     {"p95", 0.95},
                                     {"highest", 1.0}})
        json.member(key, found.percentile(share));
}

void write_first(JsonWriter& json, const StudyResults& results, const StudyResults::Occurrence& seen) {
    // As text, since a seed may not fit a double.
    json.member("seed", fmt::to_string(results.seed_of(seen.first_run)))
        .member("point", results.point_of(seen.first_run));
}

}  // namespace

std::vector<std::pair<std::string, std::uint64_t>> frequencies(const StudyResults::Column& column,
                                                               const std::vector<double>& values) {
    std::map<std::string, std::uint64_t> counts;
    for (const double value : values) ++counts[answer_text(column, value)];
    std::vector<std::pair<std::string, std::uint64_t>> commonest_first{counts.begin(), counts.end()};
    std::ranges::stable_sort(commonest_first, std::greater{}, [](const auto& entry) { return entry.second; });
    return commonest_first;
}

std::string study_json(const StudyResults& results) {
    return json_object([&](JsonWriter& json) {
        json.member("status", int{results.status()}).member("title", results.title).member("runs", results.runs.size());
        json.member("plannedRuns", results.planned_runs()).member("firstSeed", fmt::to_string(results.first_seed));
        json.list("varied", results.sweeps, [&](const Sweep& sweep) { json.value(sweep.label()); });
        json.objects("points", results.points, [&](const StudyResults::Point& numbers) {
            const auto point = static_cast<std::size_t>(&numbers - results.points.data());
            const auto [first, end] = results.runs_at(point);
            json.list("numbers", numbers).member("runs", end - first);
            json.objects("answers", results.columns,
                         [&](const auto& column) { write_answer(json, results, column, point); });
        });
        json.objects("expectations", results.expectations, [&](const auto& entry) {
            const StudyResults::Expectation& expectation = entry.second;
            json.member("line", entry.first).member("text", expectation.text).member("passed", expectation.held);
            json.member("failed", expectation.failed.count).member("message", expectation.first_failure);
            if (expectation.failed.count > 0) write_first(json, results, expectation.failed);
        });
        json.list("notes", results.general_remarks).objects("messages", results.messages, [&](const auto& entry) {
            json.member("text", entry.first).member("runs", entry.second.count);
            write_first(json, results, entry.second);
        });
        json.member("messagesLeftOut", results.messages_left_out);
        write_assumed(json, results.assumed);
    });
}

std::string study_csv(const StudyResults& results) {
    Row headings;
    for (const Sweep& sweep : results.sweeps) headings.push_back(csv_cell(sweep.label()));
    headings.insert(headings.end(), {"seed", "status", "failed_expectations"});
    for (const StudyResults::Column& column : results.columns) headings.push_back(csv_cell(results.name_of(column)));

    std::string text = fmt::format("{}\r\n", fmt::join(headings, ","));
    for (std::uint64_t run = 0; run < results.runs.size(); ++run) {
        for (const double number : results.points[results.point_of(run)]) text += fmt::format("{},", number);
        text += fmt::format("{},{},{}", results.seed_of(run), int{results.runs[run].status},
                            results.runs[run].failed_expectations);
        for (const StudyResults::Column& column : results.columns) {
            text += ',';
            if (run >= column.values.size() || std::isnan(column.values[run])) continue;
            const std::string answer = answer_text(column, column.values[run]);
            text += column.kind == StudyResults::Column::Kind::Text ? csv_cell(answer) : answer;
        }
        text += "\r\n";
    }
    return text;
}

}  // namespace tickwell::workbench
