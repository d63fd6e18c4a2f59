#include "pack/findings.hpp"

#include <algorithm>

#include "pack/limits.hpp"

namespace tickwell::detail {

void Findings::add(const Span& where, Severity severity, Code code, std::string message, std::string fix) {
    if (!where.source || where.source->quiet) return;
    std::size_t& count = counts_[{where.source, severity}];
    if (count > limits::findings_per_file || !seen_.emplace(where.source, where.offset, message).second) return;
    if (++count > limits::findings_per_file) {
        found_.push_back(where.diagnostic(Severity::Note, "limit", limits::of_findings()));
        return;
    }
    found_.push_back(where.diagnostic(severity, code.text(), std::move(message)));
    found_.back().fix = std::move(fix);
}

std::vector<Diagnostic> Findings::sorted() const {
    std::vector<Diagnostic> all = found_;
    std::ranges::stable_sort(all, {}, [](const Diagnostic& diagnostic) {
        const Location& where = diagnostic.where;
        return std::tuple{where.file.empty(), std::string_view{where.file}, where.line, where.column};
    });
    return all;
}

}  // namespace tickwell::detail
