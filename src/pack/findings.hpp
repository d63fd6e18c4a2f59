#pragma once

#include <map>
#include <set>
#include <tuple>
#include <vector>

#include "pack/finding_codes.hpp"
#include "pack/json.hpp"

namespace tickwell::detail {

/// Collects diagnostics, each once: a parent's or a template's mistake is met again in everything built on it.
class Findings {
public:
    void add(const Span& where, Severity severity, Code code, std::string message, std::string fix = {});
    /// For a finding that has no place in a file.
    void add(Diagnostic diagnostic) { found_.push_back(std::move(diagnostic)); }

    /// By file, line and column; those without a file come last.
    [[nodiscard]] std::vector<Diagnostic> sorted() const;

private:
    std::vector<Diagnostic> found_;
    std::set<std::tuple<const Source*, std::uint32_t, std::string>> seen_;
    std::map<std::pair<const Source*, Severity>, std::size_t> counts_;
};

}  // namespace tickwell::detail
