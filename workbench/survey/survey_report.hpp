#pragma once

#include "base/json_writer.hpp"
#include "survey/survey.hpp"

namespace tickwell::workbench {

/// Tables, as printable lines.
std::string survey_text(const Survey& found);
/// The same with charts, as the members that web/reports/ draws.
void write_survey(JsonWriter& json, const Survey& found, const std::string& title);
/// As one HTML file.
std::string survey_page(const Survey& found, const std::string& title);

}  // namespace tickwell::workbench
