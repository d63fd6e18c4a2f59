// Running one scenario on another version of its pack.
#pragma once

#include <tickwell/assets.hpp>

#include "report/differences.hpp"

namespace tickwell::workbench {

/// Puts `other` in the place of the pack that it is a version of: the one with which it shares the most ids.
void swap_in(const Pack& other, std::vector<Pack>& packs);

/// When two runs part, and the table of what differs, as printable lines.
std::string comparison_text(const RunComparison& found, const std::string& other_pack);

}  // namespace tickwell::workbench
