#pragma once

#include "cli/options.hpp"

namespace tickwell::app {

struct ReportOptions : PackOptions {
    std::string output = "tickwell-report.html";
};

/// `tickwell report`.
Status report(const ReportOptions& options, Streams& streams);

}  // namespace tickwell::app
