#include "report/formats.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "report/assumed.hpp"
#include "report/differences.hpp"

namespace tickwell::workbench {
namespace {

std::string junit_suite(const Recording& run) {
    const std::string name = escape_markup(run.scenario);
    std::string cases;
    const auto add_case = [&](const std::string& title, double seconds, std::string_view element,
                              const std::string& message) {
        cases +=
            fmt::format(R"(    <testcase classname="{}" name="{}" time="{:.3f}")", name, escape_markup(title), seconds);
        cases += element.empty() ? "/>\n"
                                 : fmt::format(R"(><{} message="{}"/></testcase>)"
                                               "\n",
                                               element, escape_markup(message));
    };
    for (const Expectation& line : run.expectations)
        add_case(fmt::format("line {}: {}", line.where.line, line.text), 0, line.failed > 0 ? "failure" : "",
                 line.failure);
    const bool refused = run.status == Unusable;
    // An expectation is tested in no time, so this case has all of it.
    add_case("runs to its end", run.real_seconds, refused ? "error" : "",
             refused ? to_string(run.diagnostics.back()) : "");
    return fmt::format(R"(  <testsuite name="{}" tests="{}" failures="{}" errors="{}" time="{:.3f}">)"
                       "\n{}  </testsuite>\n",
                       name, run.expectations.size() + 1,
                       std::ranges::count_if(run.expectations, [](const Expectation& line) { return line.failed > 0; }),
                       refused ? 1 : 0, run.real_seconds, cases);
}

}  // namespace

void write_outcome(JsonWriter& json, const Recording& run) {
    json.member("file", run.scenario).member("status", int{run.status}).member("ticks", run.ticks);
    json.member("elapsed", run.seconds).member("time", to_string(run.end));
    json.objects("expectations", run.expectations, [&](const Expectation& line) {
        json.member("line", line.where.line)
            .member("text", line.text)
            .member("elapsed", line.time)
            .member("passed", line.passed);
        json.member("failed", line.failed).member("message", line.failure);
    });
    json.list("events", run.happenings, [&](const Happening& event) {
        if (event.is_output()) return;
        json.value([&] {
            json.member("elapsed", event.time).member("time", to_string(event.game_time)).member("kind", event.kind);
            json.member("entity", event.entity).member("text", event.text);
        });
    });
    json.list("notes", run.notes).list("diagnostics", run.diagnostics);
    write_assumed(json, run.assumed);
}

std::string to_json(std::span<const Recording> recordings, std::span<const Recording> others, int status) {
    return json_object([&](JsonWriter& json) {
        json.member("status", status).objects("scenarios", recordings, [&](const Recording& run) {
            write_outcome(json, run);
            json.list("printed", run.printed).objects("stats", run.shown(), [&](const Track* track) {
                json.member("entity", track->entity).member("stat", track->name);
                json.member("start", track->value.first()).member("end", track->value.last());
                json.member("lowest", track->value.lowest()).member("highest", track->value.highest());
            });
            if (!others.empty())
                write_comparison(json, compare_runs(run, others[static_cast<std::size_t>(&run - recordings.data())]));
        });
    });
}

// A spreadsheet takes a cell that starts with one of these for a formula, even in quotes.
std::string csv_cell(std::string_view text) {
    std::string cell = text.find_first_of("=+-@") == text.find_first_not_of(' ') && !text.empty() ? "\"'" : "\"";
    for (const char letter : printable(text)) cell += letter == '"' ? "\"\"" : std::string{letter};
    return cell + '"';
}

std::string to_csv(std::span<const Recording> recordings) {
    std::string text = "scenario,entity,stat,elapsed,value\r\n";
    for (const Recording& run : recordings)
        for (const Track* track : run.shown()) {
            const std::string start =
                fmt::format("{},{},{}", csv_cell(run.scenario), csv_cell(track->entity), csv_cell(track->name));
            for (const auto& [time, value] : track->value.points())
                text += fmt::format("{},{:.4f},{}\r\n", start, time, value);
        }
    return text;
}

std::string to_junit(std::span<const Recording> recordings) {
    std::string text = "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites>\n";
    for (const Recording& run : recordings) text += junit_suite(run);
    return text + "</testsuites>\n";
}

std::string escape_markup(std::string_view text) {
    std::string safe = printable(text), escaped;
    // XML has no way to write these two, not even as references.
    for (const auto& [character, spelt_out] : {std::pair{"\xEF\xBF\xBE", "\\ufffe"}, {"\xEF\xBF\xBF", "\\uffff"}})
        for (std::size_t at = 0; (at = safe.find(character, at)) != std::string::npos;) safe.replace(at, 3, spelt_out);
    for (const char letter : safe)
        escaped += std::string_view{"<>&\"'"}.find(letter) == std::string_view::npos
                       ? std::string{letter}
                       : fmt::format("&#{};", int{letter});
    return escaped;
}

}  // namespace tickwell::workbench
