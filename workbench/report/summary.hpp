#pragma once

#include "base/text.hpp"
#include "report/recording.hpp"

namespace tickwell::workbench {

/// Each character shows the value in its slice of time that is farthest from the one before, so a spike shows.
std::string sparkline(const Series& series, double end_time, std::size_t width);

/// What a person wants to know after a run, as printable lines.
std::string summary(const Recording& recording, Palette palette);

}  // namespace tickwell::workbench
