#pragma once

#include "cli/options.hpp"
#include "study/study.hpp"

namespace tickwell::app {

struct RunOptions : PackOptions {
    std::vector<std::string> scenarios{};
    bool quiet = false, json = false, watch = false, profile = false, strict = false;
    std::string report{}, versus{}, csv{}, junit{};
    Study::Plan plan{};
};

/// `tickwell run`.
Status run(const RunOptions& options, Streams& streams);

/// Says so if the CSV file lacks a row for some change.
void note_thinned_rows(const std::vector<Recording>& recordings, const std::string& csv, const Terminal& err);

}  // namespace tickwell::app
