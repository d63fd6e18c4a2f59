#include "study/results.hpp"

#include <fmt/format.h>

#include <cmath>

#include "commands/subjects.hpp"

namespace tickwell::workbench {
namespace {

StudyResults::Column::Kind kind_of(const Value& value) {
    using Kind = StudyResults::Column::Kind;
    if (std::holds_alternative<bool>(value)) return Kind::Truth;
    return std::holds_alternative<float>(value) || std::holds_alternative<double>(value) ? Kind::Number : Kind::Text;
}

double stored(const Value& value, StudyResults::Column& column) {
    if (const auto* single = std::get_if<float>(&value)) return as_printed(*single);
    if (const auto* number = std::get_if<double>(&value)) return *number;
    if (const auto* truth = std::get_if<bool>(&value)) return *truth ? 1 : 0;
    const auto [place, fresh] = column.text_places.try_emplace(to_text(value), column.texts.size());
    if (fresh) column.texts.push_back(place->first);
    return static_cast<double>(place->second);
}

void count_in_run(StudyResults::Occurrence& occurrence, std::uint64_t run) {
    if (occurrence.count++ == 0) occurrence.first_run = run;
}

}  // namespace

std::pair<std::uint64_t, std::uint64_t> StudyResults::runs_at(std::size_t point) const {
    const std::uint64_t first = point * runs_each;
    return {first, std::clamp<std::uint64_t>(runs.size(), first, first + runs_each)};
}

std::vector<double> StudyResults::values_at(const Column& column, std::size_t point) const {
    const auto [first, end] = runs_at(point);
    std::vector<double> values;
    for (std::uint64_t run = first; run < std::min<std::uint64_t>(end, column.values.size()); ++run)
        if (!std::isnan(column.values[run])) values.push_back(column.values[run]);
    return values;
}

std::string StudyResults::name_of(const Column& column) const {
    const bool is_unique = std::ranges::count(columns, column.label, &Column::label) == 1;
    return is_unique ? column.label : fmt::format("{} (line {})", column.label, column.line);
}

std::string StudyResults::name_of_run(std::uint64_t run) const {
    std::string name;
    for (std::size_t sweep = 0; sweep < sweeps.size(); ++sweep)
        name += fmt::format("{}={}, ", sweeps[sweep].label(), points[point_of(run)][sweep]);
    return fmt::format("{}seed {}", name, seed_of(run));
}

Status StudyResults::status() const {
    if (runs.size() < planned_runs()) return Unusable;
    return std::ranges::max(runs, {}, &Run::status).status;
}

void StudyResults::add_answer(const Sample::Answer& answer) {
    constexpr std::uint64_t most_columns = 1000, most_answers = 50'000'000;
    const auto [place, fresh] = column_places.try_emplace({answer.line, answer.label}, columns.size());
    if (fresh && (columns.size() == most_columns || (columns.size() + 1) * planned_runs() > most_answers))
        throw Refusal{"limit", fmt::format("a run may give at most {} answers, and all runs together {}", most_columns,
                                           most_answers)};
    if (fresh) columns.push_back({answer.label, answer.line, kind_of(answer.value)});
    Column& column = columns[place->second];
    column.values.resize(runs.size() + 1, std::numeric_limits<double>::quiet_NaN());
    column.values.back() = stored(answer.value, column);
}

void StudyResults::add_message(const std::string& text) {
    constexpr std::size_t most_messages = 50;
    if (messages.size() < most_messages || messages.contains(text))
        count_in_run(messages[text], runs.size());
    else
        ++messages_left_out;
}

void StudyResults::add(Sample sample) {
    for (const Sample::Answer& answer : sample.answers) add_answer(answer);
    Run run{strict && !sample.assumed.empty() ? Failed : Fine, 0};
    for (const auto& [line, text, failure] : sample.verdicts) {
        Expectation& expectation = expectations.try_emplace(line, Expectation{text}).first->second;
        if (failure.empty()) {
            ++expectation.held;
            continue;
        }
        if (expectation.failed.count == 0) expectation.first_failure = failure;
        count_in_run(expectation.failed, runs.size());
        run = {Failed, run.failed_expectations + 1};
    }

    if (sample.error) {
        run.status = Unusable;
        add_message(to_string(*sample.error));
    }
    for (const Diagnostic& warning : sample.warnings) add_message(to_string(warning));
    for (const std::string& remark : sample.remarks) add_message(remark);
    for (Assumption& each : sample.assumed) {
        const auto known = std::ranges::find(assumed, each.text, &Assumption::text);
        if (known == assumed.end())
            assumed.push_back(std::move(each));
        else
            known->count += each.count;
    }
    runs.push_back(run);
}

}  // namespace tickwell::workbench
