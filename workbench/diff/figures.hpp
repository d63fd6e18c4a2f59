#pragma once

#include <map>
#include <tickwell/assumptions.hpp>
#include <tickwell/contents.hpp>

namespace tickwell::workbench {

/// What trying one asset showed.
struct Figures {
    /// In words, by what is measured.
    std::map<std::string, std::string> values;
    /// What they rest on.
    std::vector<Assumption> gaps;
};

/// Whether assets of that kind are tried themselves. The others show only in those that use them.
bool is_tried(AssetKind kind);
/// Empty for one that is not there, is broken, or is a template.
std::optional<Figures> figures_of(const Assets& assets, const AssetName& asset);

}  // namespace tickwell::workbench
