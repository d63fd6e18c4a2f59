#pragma once

#include <map>
#include <span>
#include <tickwell/result.hpp>

namespace tickwell::workbench {

/// Findings that a project has accepted. They are known by their code, their file within its pack and the offending
/// text, and not by line, so that an edit elsewhere in the file or a move of the pack changes nothing.
class Baseline {
public:
    /// `packs` are their names, as the findings' files start.
    Baseline(std::vector<std::string> packs, std::span<const Diagnostic> accepted);
    /// `file` is for messages. Throws Refusal.
    static Baseline parse(std::vector<std::string> packs, const std::string& file, std::string_view text);

    [[nodiscard]] std::string text() const;

    /// Takes out of `findings` as many of each as were accepted, and returns how many that was.
    std::size_t remove_from(std::vector<Diagnostic>& findings) const;
    [[nodiscard]] std::size_t size() const;

private:
    [[nodiscard]] std::string line_for(const Diagnostic& finding) const;

    std::vector<std::string> packs_;
    std::map<std::string, std::size_t> counts_;
};

}  // namespace tickwell::workbench
