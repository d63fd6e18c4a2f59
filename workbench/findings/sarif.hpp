#pragma once

#include <span>
#include <tickwell/result.hpp>

namespace tickwell::workbench {

/// SARIF 2.1.0, which code-hosting sites show beside the lines of a change. `version` is the program's.
std::string to_sarif(std::span<const Diagnostic> findings, std::string_view version);

}  // namespace tickwell::workbench
