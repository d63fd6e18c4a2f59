// A study for people to read.
#include <fmt/format.h>

#include <cmath>

#include "report/assumed.hpp"
#include "study/statistics.hpp"
#include "study/study_report.hpp"

namespace tickwell::workbench {
namespace {

using Column = StudyResults::Column;

/// It is 0% or 100% only if that is exact.
std::string percent_text(double share) {
    const double percent = share == 0 || share == 1 ? 100 * share : std::clamp(100 * share, 0.01, 99.99);
    return fmt::format("{:.4g}%", std::round(percent * 100) / 100);
}

std::string share_text(std::uint64_t count, std::uint64_t of) {
    return percent_text(static_cast<double>(count) / static_cast<double>(of));
}

std::string share_interval_text(std::uint64_t count, std::uint64_t of) {
    const auto [low, high] = interval_of_share(count, of);
    return fmt::format("{} to {}", percent_text(low), percent_text(high));
}

Document::Histogram histogram_of(const std::string& title, const std::vector<double>& sorted) {
    constexpr std::size_t most_bars = 40;
    const double lowest = sorted.front(), range = sorted.back() - lowest;
    std::map<double, std::uint64_t> counts;
    for (auto value = sorted.begin(); value != sorted.end() && counts.size() <= most_bars; ++value) ++counts[*value];

    Document::Histogram histogram{title, {}, {}};
    if (counts.size() <= most_bars) {
        for (const auto& [value, count] : counts) {
            histogram.labels.push_back(rounded(value));
            histogram.counts.push_back(count);
        }
        return histogram;
    }
    // Bars over whole numbers each take equally many of them, or some would stand out for nothing.
    const bool is_whole = std::ranges::all_of(sorted, [](double value) { return value == std::floor(value); });
    const double width = is_whole ? std::ceil((range + 1) / most_bars) : range / most_bars;
    histogram.counts.resize(std::min(most_bars, static_cast<std::size_t>(range / width) + 1));
    for (const double value : sorted)
        ++histogram.counts[std::min(histogram.counts.size() - 1, static_cast<std::size_t>((value - lowest) / width))];
    for (std::size_t bar = 0; bar < histogram.counts.size(); ++bar) {
        const double from = lowest + static_cast<double>(bar) * width;
        histogram.labels.push_back(fmt::format("{} to {}", rounded(from), rounded(from + width - (is_whole ? 1 : 0))));
    }
    return histogram;
}

Document::Part numbers_part(const StudyResults& results) {
    Document::Part part{
        "Numbers",
        {{"", "runs", "mean", "95% interval", "spread", "lowest", "5%", "25%", "median", "75%", "95%", "highest"}},
        "<>>>>>>>>>>>"};
    for (const Column& column : results.columns) {
        if (column.kind != Column::Kind::Number) continue;
        const Distribution found{results.values_at(column, 0)};
        const auto [low, high] = found.interval_of_mean();
        const bool is_alone = found.sorted().size() == 1;
        Row& row = part.rows.emplace_back(
            Row{results.name_of(column), fmt::to_string(found.sorted().size()), rounded(found.mean()),
                is_alone ? "-" : rounded(low) + " to " + rounded(high), is_alone ? "-" : rounded(found.spread())});
        for (const double share : {0.0, 0.05, 0.25, 0.5, 0.75, 0.95, 1.0})
            row.push_back(rounded(found.percentile(share)));
        part.histograms.push_back(histogram_of(row[0], found.sorted()));
    }
    if (part.rows.size() > 1)
        part.remarks = {"The interval is that of the mean, and the spread is the standard deviation."};
    return part;
}

Document::Part words_part(const StudyResults& results) {
    constexpr std::size_t most_shown = 8;
    Document::Part part{"Other answers", {{"", "was", "runs", "share", "95% interval"}}, "<<>>>"};
    for (const Column& column : results.columns) {
        if (column.kind == Column::Kind::Number) continue;
        const std::vector<double> values = results.values_at(column, 0);
        auto counts = frequencies(column, values);
        if (counts.size() > most_shown) {
            std::uint64_t rest = 0;
            for (const auto& [text, count] : std::span{counts}.subspan(most_shown - 1)) rest += count;
            const std::string others = fmt::format("({} others, which --csv has)", counts.size() - most_shown + 1);
            counts.resize(most_shown);
            counts.back() = {others, rest};
        }
        for (const auto& [text, count] : counts)
            part.rows.push_back({results.name_of(column), text, fmt::to_string(count), share_text(count, values.size()),
                                 share_interval_text(count, values.size())});
    }
    return part;
}

/// A column's answers at one point of a sweep, in one cell.
std::string sweep_cell(const StudyResults& results, const Column& column, std::size_t point) {
    const std::vector<double> values = results.values_at(column, point);
    if (values.empty()) return "-";
    const auto [first, end] = results.runs_at(point);
    const std::string fewer = values.size() < end - first ? fmt::format(" ({})", counted(values.size(), "run")) : "";
    if (column.kind != Column::Kind::Number) {
        const auto [text, count] = frequencies(column, values)[0];
        return text + (count < values.size() ? " in " + share_text(count, values.size()) : "") + fewer;
    }
    const Distribution found{values};
    const double margin = found.interval_of_mean().high - found.mean();
    return rounded(found.mean()) + (margin > 0 ? " ± " + rounded(margin) : "") + fewer;
}

Document::Curves curves_of(const StudyResults& results, const Column& column) {
    const bool is_truth = column.kind == Column::Kind::Truth;
    Document::Curves curves{results.name_of(column) + (is_truth ? ", as a share of the runs" : ""),
                            results.sweeps[0].label()};
    const bool has_two = results.sweeps.size() == 2;
    for (const double value : has_two ? results.sweeps[1].values : std::vector{0.0})
        curves.lines.push_back({has_two ? fmt::format("{}={}", results.sweeps[1].label(), value) : ""});

    for (std::size_t point = 0; point < results.points.size(); ++point) {
        const std::vector<double> values = results.values_at(column, point);
        if (values.empty()) continue;
        const Distribution found{values};
        const auto trues = static_cast<std::uint64_t>(std::ranges::count(values, 1.0));
        const auto [low, high] =
            is_truth && values.size() > 1 ? interval_of_share(trues, values.size()) : found.interval_of_mean();
        curves.lines[point % curves.lines.size()].points.push_back({results.points[point][0], found.mean(), low, high});
    }
    for (Document::Curves::Line& line : curves.lines)
        std::ranges::stable_sort(line.points, {}, &Document::Curves::Point::x);
    return curves;
}

bool all_runs_agree(const StudyResults& results) {
    return results.runs.size() > 1 && !results.columns.empty() &&
           std::ranges::all_of(results.columns, [&](const Column& column) {
               return std::ranges::count(column.values, column.values[0]) == std::ssize(results.runs);
           });
}

Document::Part sweep_part(const StudyResults& results) {
    Document::Part part{"Sweep", {{}}};
    for (const Sweep& sweep : results.sweeps) part.rows[0].push_back(sweep.label());
    for (const Column& column : results.columns) part.rows[0].push_back(results.name_of(column));
    const bool has_outcomes = !results.expectations.empty() || results.status() != Fine;
    if (has_outcomes) part.rows[0].emplace_back("passed");
    part.alignment.assign(part.rows[0].size(), '>');

    for (std::size_t point = 0; point * results.runs_each < results.runs.size(); ++point) {
        Row& row = part.rows.emplace_back();
        for (const double value : results.points[point]) row.push_back(fmt::to_string(value));
        for (const Column& column : results.columns) row.push_back(sweep_cell(results, column, point));
        const auto [first, end] = results.runs_at(point);
        const auto passed =
            std::ranges::count(std::span{results.runs}.subspan(first, end - first), Fine, &StudyResults::Run::status);
        if (has_outcomes) row.push_back(fmt::format("{} of {}", passed, end - first));
    }
    for (const Column& column : results.columns)
        if (column.kind != Column::Kind::Text) part.curves.push_back(curves_of(results, column));
    if (results.runs_each > 1)
        part.remarks = {"A number is a mean, with its 95% interval. Other answers are the commonest."};
    return part;
}

Document::Part expectations_part(const StudyResults& results) {
    Document::Part part{"Expectations", {{"line", "", "held", "95% interval"}}, "><>>"};
    for (const auto& [line, expectation] : results.expectations) {
        const auto& [text, held, failed, first_failure] = expectation;
        const std::uint64_t tested = held + failed.count;
        // Runs at different points are no sample of one thing.
        const std::string interval = results.sweeps.empty() ? share_interval_text(held, tested) : "-";
        part.rows.push_back({fmt::to_string(line), text, fmt::format("{} of {}", held, tested), interval});
        if (failed.count > 0)
            part.remarks.push_back(fmt::format("Line {} failed first with {}: {}", line,
                                               results.name_of_run(failed.first_run), first_failure));
    }
    return part;
}

Document::Part notes_part(const StudyResults& results) {
    Document::Part part{.title = "Notes", .remarks = results.general_remarks};
    if (results.columns.empty() && !results.runs.empty())
        part.remarks.emplace_back("No run gave an answer. A scenario gives one with `print` or `watch`.");
    if (all_runs_agree(results))
        part.remarks.emplace_back(results.sweeps.empty()
                                      ? "Every run gave the same answers."
                                      : "Every run gave the same answers. What was run may not read what was varied.");
    if (results.strict && !results.assumed.empty())
        part.remarks.emplace_back("With --strict, a run that assumed anything failed.");
    for (const auto& [text, seen] : results.messages) {
        const bool is_always = seen.count == results.runs.size();
        part.remarks.push_back(is_always ? "In every run: " + text
                                         : fmt::format("In {}, first with {}: {}", counted(seen.count, "run"),
                                                       results.name_of_run(seen.first_run), text));
    }
    if (results.messages_left_out > 0)
        part.remarks.push_back(fmt::format("There was no room for {} more.", results.messages_left_out));
    return part;
}

std::string summary_of(const StudyResults& results) {
    const std::uint64_t last_seed = results.first_seed + results.runs_each - 1;
    const std::string seeds = results.runs_each == 1 ? fmt::format("seed {}", last_seed)
                                                     : fmt::format("seeds {} to {}", results.first_seed, last_seed);
    const std::string points =
        results.sweeps.empty() ? "" : fmt::format(" at each of {}", counted(results.points.size(), "point"));
    std::string text = fmt::format("{}{}, with {}.", counted(results.runs_each, "run"), points, seeds);
    if (results.runs.size() < results.planned_runs())
        text += fmt::format(" It was stopped, and this covers only the first {} of {}.", results.runs.size(),
                            results.planned_runs());
    for (const auto& [status, what] : {std::pair{Failed, "failed"}, {Unusable, "ended in an error"}})
        if (const auto count = std::ranges::count(results.runs, status, &StudyResults::Run::status); count > 0)
            text += fmt::format(" Of these runs, {} {}.", count, what);
    return text;
}

}  // namespace

Document study_document(const StudyResults& results) {
    Document document{results.title, summary_of(results)};
    document.parts = results.sweeps.empty() ? std::vector{numbers_part(results), words_part(results)}
                                            : std::vector{sweep_part(results)};
    document.parts.push_back(expectations_part(results));
    document.parts.push_back(notes_part(results));
    document.parts.push_back(assumed_part(results.assumed));
    return document;
}

}  // namespace tickwell::workbench
