#pragma once

#include "diff/pack_diff.hpp"
#include "report/document.hpp"

namespace tickwell::workbench {

/// How many of one asset's values, and of the other files, are shown. The rest are counted.
inline constexpr std::size_t values_in_a_terminal = 12, values_on_a_page = 500;

Document diff_document(const PackDiff& diff, std::size_t most_values);
/// With nothing left out.
std::string diff_json(const PackDiff& diff);

}  // namespace tickwell::workbench
