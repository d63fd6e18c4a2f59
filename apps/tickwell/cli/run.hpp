#pragma once

#include "cli/options.hpp"

namespace tickwell::app {

struct RunOptions : PackOptions {
    std::vector<std::string> scenarios{};
    bool quiet = false, json = false, watch = false, profile = false, strict = false;
    std::string report{}, versus{}, csv{}, junit{};
};

/// `tickwell run`.
Status run(const RunOptions& options, Streams& streams);

}  // namespace tickwell::app
