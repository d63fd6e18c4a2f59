#include "findings/listing.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "base/text.hpp"

namespace tickwell::workbench {

std::vector<FindingGroup> group_findings(std::span<const Diagnostic> findings) {
    constexpr std::size_t smallest_group = 4;
    struct Tally {
        std::size_t count = 0;
        std::optional<std::size_t> group{};
    };
    std::map<std::pair<Severity, std::string_view>, Tally> by_message;
    for (const Diagnostic& finding : findings) ++by_message[{finding.severity, finding.message}].count;

    std::vector<FindingGroup> groups;
    for (const Diagnostic& finding : findings) {
        Tally& tally = by_message[{finding.severity, finding.message}];
        if (tally.group) {
            groups[*tally.group].others.push_back(&finding);
            continue;
        }
        if (tally.count >= smallest_group) tally.group = groups.size();
        groups.push_back({&finding});
    }
    return groups;
}

std::string other_places_text(const FindingGroup& group) {
    if (group.others.empty()) return "";
    std::string text = fmt::format("  The same in {}:", counted(group.others.size(), "more place"));
    std::string_view file;
    for (const Diagnostic* other : group.others) {
        const bool is_same_file = std::exchange(file, other->where.file) == other->where.file;
        text += is_same_file ? fmt::format(", {}", other->where.line)
                             : fmt::format("\n    {}:{}", printable(file), other->where.line);
    }
    return text + "\n";
}

std::string games_text(const CheckReport& report) {
    std::vector<std::string> parts;
    parts.reserve(report.games.size());
    for (const auto& [pack, version, is_best_fit] : report.games)
        parts.push_back(fmt::format("{}for version {} of the game{}", report.games.size() > 1 ? pack + " " : "",
                                    version, is_best_fit ? ", which it fits best (--game picks another)" : ""));
    return parts.empty() ? "" : fmt::format("Checked {}.", fmt::join(parts, "; "));
}

std::string unchecked_text(const CheckReport& report) {
    std::vector<std::string> parts = report.unchecked;
    parts.emplace_back("the manifest, and what is inside art and sounds");
    return fmt::format("Not checked: {}.", fmt::join(parts, "; "));
}

}  // namespace tickwell::workbench
