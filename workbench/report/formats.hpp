// Recordings for other programs to read.
#pragma once

#include <span>

#include "base/json_writer.hpp"
#include "report/recording.hpp"

namespace tickwell::workbench {

/// The members that the JSON output and the HTML report share.
void write_outcome(JsonWriter& json, const Recording& run);

/// `others` is empty, or has the same scenarios on another version of the pack.
std::string to_json(std::span<const Recording> recordings, std::span<const Recording> others, int status);
/// A row for each change of each track that is shown.
std::string to_csv(std::span<const Recording> recordings);
/// A suite for each scenario, and a case for each expectation.
std::string to_junit(std::span<const Recording> recordings);

/// Text as one cell of CSV.
std::string csv_cell(std::string_view text);
/// Text for XML or HTML, in content or in an attribute.
std::string escape_markup(std::string_view text);

}  // namespace tickwell::workbench
