#include "findings/baseline.hpp"

#include <fmt/format.h>

#include "base/refusal.hpp"
#include "base/text.hpp"

namespace tickwell::workbench {
namespace {

constexpr std::string_view baseline_heading = "tickwell baseline 1";

}  // namespace

Baseline::Baseline(std::vector<std::string> packs, std::span<const Diagnostic> accepted) : packs_(std::move(packs)) {
    for (const Diagnostic& finding : accepted)
        if (finding.severity != Severity::Note) ++counts_[line_for(finding)];
}

Baseline Baseline::parse(std::vector<std::string> packs, const std::string& file, std::string_view text) {
    if (text.starts_with("\uFEFF")) text.remove_prefix(3);
    std::vector<std::string_view> lines = split(text, '\n');
    for (std::string_view& line : lines) line = line.substr(0, line.find_last_not_of(" \t\r") + 1);
    if (lines.empty() || lines[0] != baseline_heading)
        throw Refusal{"bad-value",
                      "this is not a baseline that `check` wrote, in UTF-8: name a new file to make one",
                      {file, 1, 1}};

    Baseline baseline{std::move(packs), {}};
    for (const std::string_view line : std::span{lines}.subspan(1))
        if (!line.empty()) ++baseline.counts_[std::string{line}];
    return baseline;
}

std::string Baseline::line_for(const Diagnostic& finding) const {
    std::string_view file = finding.where.file;
    for (const std::string& pack : packs_)
        if (finding.where.file.starts_with(pack + "/"))
            file = std::string_view{finding.where.file}.substr(pack.size() + 1);
    // An object or a list is quoted with whatever of it fits on its first line, which depends on the layout.
    const bool is_compound = finding.offending.starts_with('{') || finding.offending.starts_with('[');
    std::string line = printable(fmt::format("{} [{}] {}", file, finding.code,
                                             is_compound ? finding.offending.substr(0, 1) : finding.offending));
    return line.erase(line.find_last_not_of(' ') + 1);
}

std::string Baseline::text() const {
    std::string text = fmt::format("{}\n", baseline_heading);
    for (const auto& [line, count] : counts_)
        for (std::size_t copy = 0; copy < count; ++copy) text += line + "\n";
    return text;
}

std::size_t Baseline::remove_from(std::vector<Diagnostic>& findings) const {
    std::map<std::string, std::size_t> left = counts_;
    return std::erase_if(findings, [&](const Diagnostic& finding) {
        const auto accepted = left.find(line_for(finding));
        if (finding.severity == Severity::Note || accepted == left.end() || accepted->second == 0) return false;
        --accepted->second;
        return true;
    });
}

std::size_t Baseline::size() const {
    std::size_t total = 0;
    for (const auto& [line, count] : counts_) total += count;
    return total;
}

}  // namespace tickwell::workbench
