#pragma once

#include "survey/survey.hpp"

namespace tickwell::workbench {

/// Tables, as printable lines.
std::string survey_text(const Survey& found);
/// The same with charts, as one HTML file.
std::string survey_page(const Survey& found, const std::string& title);

}  // namespace tickwell::workbench
