#include "report/recorded_run.hpp"

#include <fmt/format.h>

#include "base/text.hpp"
#include "report/assumed.hpp"

namespace tickwell::workbench {

RecordedRun::RecordedRun(Host& host, Session::Setup setup, std::string name, std::function<Script()> read,
                         Options options)
    : options_(options),
      recording_{std::move(name)},
      session_(host, std::move(setup)),
      recorder_(session_, recording_, options.detail == Detail::Everything),
      read_(std::move(read)) {
    session_.listeners = {this};
    if (options.detail != Detail::Outcome) session_.listeners.push_back(&recorder_);
}

bool RecordedRun::advance(std::uint64_t work) try {
    if (ended_) return true;
    if (!run_) run_.emplace(session_, read_());
    ended_ = run_->advance(work);
    // A scenario that only names packs still has them loaded.
    if (ended_) session_.world();
    return ended_;
} catch (const Refusal& refusal) {
    report(refusal.diagnostic);
    recording_.status = Unusable;
    return ended_ = true;
}

Recording RecordedRun::finish() && {
    if (!ended_) {
        report(run_
                   ? run_->position()->front().diagnostic(
                         "interrupted", "the run was stopped at this line, and the results cover only what came before")
                   : Diagnostic{Severity::Error,
                                "interrupted",
                                "the run was stopped before this scenario",
                                {recording_.scenario}});
        recording_.status = Unusable;
        recording_.interrupted = true;
    }
    recorder_.finish();
    note_declined();
    if (session_.started()) recording_.assumed = assumptions(session_.world());
    if (options_.strict) fail_on_assumptions();
    return std::move(recording_);
}

void RecordedRun::declined(const Words& command, const Diagnostic& cause) {
    const auto [entry, fresh] = declined_.try_emplace({command[0].line->number, cause.code});
    if (fresh) entry->second = {typed(command), cause.message, recording_.seconds};
    ++entry->second.count;
}

void RecordedRun::note_declined() {
    for (const auto& [key, each] : declined_)
        recording_.notes.push_back(fmt::format("line {}, {}, was refused {}after {}: {}", key.first,
                                               backquoted(each.command),
                                               each.count > 1 ? counted(each.count, "time") + ", first " : "",
                                               duration_text(each.first_time), each.first_cause));
}

void RecordedRun::fail_on_assumptions() {
    Expectation& line = recording_.expectations.emplace_back(
        Expectation{{recording_.scenario}, "--strict: nothing is assumed", recording_.seconds});
    line.passed = recording_.assumed.empty() ? 1 : 0;
    for (const Assumption& each : recording_.assumed) {
        const std::string remedy = remedy_text(each);
        report({Severity::Error, "assumed", each.text + (remedy.empty() ? "" : "; " + remedy), each.where});
        if (++line.failed == 1) line.failure = each.text;
        recording_.status = std::max(recording_.status, Failed);
    }
}

void RecordedRun::started(World& world) {
    if (options_.live) options_.live->started(world);
}

void RecordedRun::printed(const std::string& line) {
    if (options_.keeps_printed) recording_.printed.push_back(line);
    if (options_.live) options_.live->printed(line);
}

void RecordedRun::said(const std::string& text) {
    if (options_.live) options_.live->said(text);
}

void RecordedRun::packs_loaded(const Assets& assets) {
    if (options_.warns_of_packs) warn_of_packs(assets, [this](const Diagnostic& diagnostic) { warned(diagnostic); });
}

void RecordedRun::warned(const Diagnostic& diagnostic) {
    if (seen_.insert(to_string(diagnostic)).second) report(diagnostic);
}

void RecordedRun::expected(const Words& command, const Diagnostic* failure) {
    const auto [position, fresh] = lines_.try_emplace(command[0].line->number, recording_.expectations.size());
    if (fresh)
        recording_.expectations.push_back({command[0].diagnostic({}, {}).where, typed(command), recording_.seconds});
    Expectation& line = recording_.expectations[position->second];
    if (!failure) {
        ++line.passed;
        return;
    }
    recording_.status = Failed;
    if (++line.failed == 1) {
        line.failure = failure->message;
        line.time = recording_.seconds;
    }
    // Under `every`, one line can fail in each tick.
    constexpr std::uint64_t most_shown = 10;
    if (line.failed <= most_shown) report(*failure);
    if (line.failed == most_shown + 1)
        report({Severity::Note, "limit", "further failures of this line are only counted", line.where});
}

void RecordedRun::report(const Diagnostic& diagnostic) {
    recording_.diagnostics.push_back(diagnostic);
    if (options_.live) options_.live->warned(diagnostic);
}

void warn_of_packs(const Assets& assets, const std::function<void(const Diagnostic&)>& warn) {
    constexpr std::size_t most = 20;
    std::size_t warnings = 0;
    for (Diagnostic diagnostic : assets.diagnostics()) {
        if (diagnostic.severity == Severity::Error) {
            diagnostic.severity = Severity::Warning;
            diagnostic.message += " (this asset is left out)";
            warn(diagnostic);
        } else if (diagnostic.severity == Severity::Warning ? ++warnings <= most : diagnostic.where.file.empty()) {
            warn(diagnostic);
        }
    }
    if (warnings > most)
        warn({Severity::Note, "limit",
              fmt::format("`tickwell check` lists {} more", counted(warnings - most, "warning"))});
}

}  // namespace tickwell::workbench
