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

}  // namespace tickwell::app
