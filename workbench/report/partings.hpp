#pragma once

#include "report/differences.hpp"

namespace tickwell::workbench {

/// For each stat, bound, band and list of happenings that is not the same in both runs, where it first differs.
std::vector<Difference> find_partings(const Recording& own, const Recording& other);

}  // namespace tickwell::workbench
