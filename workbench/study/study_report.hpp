#pragma once

#include "report/document.hpp"
#include "study/results.hpp"

namespace tickwell::workbench {

Document study_document(const StudyResults& results);
std::string study_json(const StudyResults& results);
/// A row for each run.
std::string study_csv(const StudyResults& results);

/// How often each text or truth value came up among `values`, the commonest first.
std::vector<std::pair<std::string, std::uint64_t>> frequencies(const StudyResults::Column& column,
                                                               const std::vector<double>& values);

}  // namespace tickwell::workbench
