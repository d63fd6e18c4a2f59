#pragma once

#include <string_view>

namespace tickwell::workbench {

/// A file that was built into the program: "chart.min.js", or one under web/ or starter/. Empty if there is none.
std::string_view embedded(std::string_view path);

}  // namespace tickwell::workbench
