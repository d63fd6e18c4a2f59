#pragma once

#include <map>

#include "report/recording.hpp"
#include "study/question.hpp"
#include "study/sweep.hpp"

namespace tickwell::workbench {

/// What all the runs of a study gave. Runs are numbered in order of point, and then of seed.
struct StudyResults {
    /// One answer of every run.
    struct Column {
        enum class Kind : std::uint8_t { Number, Truth, Text };

        std::string label;
        std::uint32_t line;
        Kind kind;
        /// NaN where a run gave none, and it may end early. Truth is 0 or 1, and text is a place in `texts`.
        std::vector<double> values{};
        std::vector<std::string> texts{};
        std::map<std::string, std::size_t> text_places{};
    };
    /// How many runs something was true of, and the first of them.
    struct Occurrence {
        std::uint64_t count = 0, first_run = 0;
    };
    struct Expectation {
        std::string text;
        std::uint64_t held = 0;
        Occurrence failed{};
        std::string first_failure{};
    };
    struct Run {
        Status status;
        std::uint32_t failed_expectations;
    };
    /// One value for each sweep. Without sweeps there is one point.
    using Point = std::vector<double>;

    [[nodiscard]] std::size_t point_of(std::uint64_t run) const { return run / runs_each; }
    [[nodiscard]] std::uint64_t seed_of(std::uint64_t run) const { return first_seed + run % runs_each; }
    [[nodiscard]] std::uint64_t planned_runs() const { return points.size() * runs_each; }
    /// The first run of a point, and the one after its last that has ended.
    [[nodiscard]] std::pair<std::uint64_t, std::uint64_t> runs_at(std::size_t point) const;
    /// The answers that the runs of a point gave.
    [[nodiscard]] std::vector<double> values_at(const Column& column, std::size_t point) const;
    /// With its line, if another column has the same label.
    [[nodiscard]] std::string name_of(const Column& column) const;
    /// "seed 7", or "Focus/Max=5, seed 7".
    [[nodiscard]] std::string name_of_run(std::uint64_t run) const;
    [[nodiscard]] Status status() const;

    /// Adds the next run. Throws Refusal if there is no room for its answers.
    void add(Sample sample);

    std::string title;
    std::vector<Sweep> sweeps;
    std::vector<Point> points;
    std::uint64_t first_seed, runs_each;
    /// Whatever is assumed fails a run.
    bool strict;
    std::vector<std::string> general_remarks;

    std::vector<Run> runs{};
    std::vector<Column> columns{};
    std::map<std::pair<std::uint32_t, std::string>, std::size_t> column_places{};
    /// By line.
    std::map<std::uint32_t, Expectation> expectations{};
    /// Errors, warnings and remarks, by their text, and how many more had no room.
    std::map<std::string, Occurrence> messages{};
    std::uint64_t messages_left_out = 0;
    std::vector<Assumption> assumed{};

private:
    void add_answer(const Sample::Answer& answer);
    void add_message(const std::string& text);
};

}  // namespace tickwell::workbench
