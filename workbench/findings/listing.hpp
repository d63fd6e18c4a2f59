#pragma once

#include <tickwell/check.hpp>

// Findings for a person to read.

namespace tickwell::workbench {

/// A finding, and the other places that have the very same one.
struct FindingGroup {
    const Diagnostic* first;
    std::vector<const Diagnostic*> others{};
};

/// In the order of each group's first. A few findings with one message each stay by themselves.
std::vector<FindingGroup> group_findings(std::span<const Diagnostic> findings);
/// Lines that name every place of a group but its first. Empty if there is none.
std::string other_places_text(const FindingGroup& group);

/// "Checked for version 0.5 of the game."
std::string games_text(const CheckReport& report);
/// "Not checked: ...". There is always something, since Tickwell is not the game.
std::string unchecked_text(const CheckReport& report);

}  // namespace tickwell::workbench
