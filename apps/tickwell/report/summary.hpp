#pragma once

#include "report/recording.hpp"
#include "report/terminal.hpp"

namespace tickwell::app {

/// Each character shows the value in its slice of time that is farthest from the one before, so a spike shows.
std::string sparkline(const Series& series, double end_time, std::size_t width);

void write_summary(const Terminal& out, const Recording& recording);

}  // namespace tickwell::app
