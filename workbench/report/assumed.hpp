#pragma once

#include <span>
#include <tickwell/assets.hpp>
#include <tickwell/assumptions.hpp>
#include <tickwell/explain.hpp>

#include "base/json_writer.hpp"
#include "report/document.hpp"

// What a result rests on, for people and for programs.

namespace tickwell::workbench {

/// What would make it whole, in the program's terms. Empty if nothing would.
std::string remedy_text(const Assumption& assumption);
/// A heading, a line for each, and the remedies. Empty for none.
std::string assumed_text(std::span<const Assumption> assumed);
/// The same, for a document.
Document::Part assumed_part(std::span<const Assumption> assumed);
/// The steps of `root` that were reached and that no pack has. If there are any, its timing is unknown.
std::vector<std::string> untimed_steps(const RootOutline& root, std::span<const Assumption> assumed);
/// For each asset of the user's own that did not load, its first error, in a message that names the asset.
std::vector<Diagnostic> left_out_assets(const Assets& assets);
/// The member `assumed`.
void write_assumed(JsonWriter& json, std::span<const Assumption> assumed);

}  // namespace tickwell::workbench
