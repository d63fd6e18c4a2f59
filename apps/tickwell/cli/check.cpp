#include "cli/check.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <tickwell/check.hpp>

#include "base/json_writer.hpp"
#include "cli/watch.hpp"

namespace tickwell::app {
namespace {

Status check_once(const CheckOptions& options, Streams& streams) {
    std::vector<Diagnostic> findings = or_refuse(check_packs(options.all()));
    std::erase_if(findings,
                  [&](const Diagnostic& finding) { return std::ranges::count(options.allowed, finding.code) > 0; });
    const auto count = [&](Severity severity) {
        return static_cast<std::uint64_t>(std::ranges::count(findings, severity, &Diagnostic::severity));
    };
    const std::uint64_t errors = count(Severity::Error), warnings = count(Severity::Warning);
    const Status status = errors > 0 || (options.strict && warnings > 0) ? Failed : Fine;
    if (options.json) {
        streams.out.write(json_object([&](JsonWriter& json) {
                              json.member("status", static_cast<int>(status))
                                  .member("errors", errors)
                                  .member("warnings", warnings)
                                  .list("findings", findings);
                          }) +
                          '\n');
        return status;
    }
    for (const Diagnostic& finding : findings) streams.out.write(finding);
    std::fflush(nullptr);
    streams.err.write_lines(errors + warnings == 0
                                ? "No mistakes found."
                                : fmt::format("{}, {}.", counted(errors, "error"), counted(warnings, "warning")));
    return status;
}

}  // namespace

Status check(const CheckOptions& options, Streams& streams) {
    for (const std::string& code : options.allowed)
        if (std::ranges::count(finding_codes(), code) == 0) {
            const std::string nearest = nearest_name(code, finding_codes());
            throw Refusal{
                "usage",
                fmt::format("--allow takes the code in a finding's brackets, and there is none called {}{}",
                            backquoted(code), nearest.empty() ? "" : fmt::format(": did you mean `{}`?", nearest))};
        }
    if (!options.watch) return check_once(options, streams);
    watch_forever(streams, [&](Watcher& watcher) {
        watcher.add(options.all());
        check_once(options, streams);
    });
}

}  // namespace tickwell::app
