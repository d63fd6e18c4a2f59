#pragma once

#include <span>

#include "base/json_writer.hpp"
#include "report/recording.hpp"

namespace tickwell::workbench {

/// One file that needs no network, in which web/reports/ draws the JSON `data`.
std::string html_page(std::string_view title, std::string_view data);

/// Adds at most about `most` points as a flat list of times and values, and whether that is not all of them.
void write_series(JsonWriter& json, std::string_view key, const Series& series, std::size_t most);

/// The members of a report. `others` is empty, or has the same scenarios on the pack `other_pack`.
void write_runs(JsonWriter& json, std::span<const Recording> recordings, std::span<const Recording> others,
                std::string_view other_pack);
/// The same as a page.
std::string run_report(std::span<const Recording> recordings, std::span<const Recording> others,
                       std::string_view other_pack);

}  // namespace tickwell::workbench
