// Running one scenario on another version of its pack.
#pragma once

#include <tickwell/assets.hpp>

#include "report/recording.hpp"

namespace tickwell::workbench {

/// Puts `other` in the place of the pack that it is a version of: the one with which it shares the most ids.
void swap_in(const Pack& other, std::vector<Pack>& packs);

/// The table of what differs between two runs.
std::string comparison(const Recording& own, const Recording& other, const std::string& other_pack);

}  // namespace tickwell::workbench
