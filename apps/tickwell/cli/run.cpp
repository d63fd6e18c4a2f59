#include "cli/run.hpp"

#include <algorithm>
#include <set>

#include "report/formats.hpp"
#include "report/recorder.hpp"
#include "report/summary.hpp"

namespace tickwell::app {
namespace {

/// Shows what a scenario says while it runs, and keeps it in the recording.
class Transcript final : public Listener {
public:
    Transcript(const RunOptions& options, Streams& streams, Recording& recording)
        : options_(options), streams_(streams), recording_(recording) {}

    void printed(const std::string& line) override {
        if (options_.json)
            recording_.printed.push_back(line);
        else
            write(line);
    }
    void said(const std::string& text) override {
        if (!options_.json && !options_.quiet) write(text);
    }
    void packs_loaded(const Assets& assets) override {
        warn_of_packs(assets, [this](const Diagnostic& diagnostic) { warned(diagnostic); });
    }
    void warned(const Diagnostic& diagnostic) override {
        if (seen_.insert(to_string(diagnostic)).second) report(diagnostic);
    }
    void waiting(std::uint64_t done, std::uint64_t total) override { streams_.err.show_progress(done, total); }

    void expected(const Words& command, const Diagnostic* failure) override {
        const auto [position, fresh] = lines_.try_emplace(command[0].line->number, recording_.expectations.size());
        if (fresh)
            recording_.expectations.push_back(
                {command[0].diagnostic({}, {}).where, typed(command), recording_.seconds});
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
        if (line.failed <= 10) report(*failure);
    }

    void report(const Diagnostic& diagnostic) {
        streams_.err.hide_progress();
        std::fflush(nullptr);
        streams_.err.write(diagnostic);
        recording_.diagnostics.push_back(diagnostic);
    }

private:
    void write(const std::string& text) {
        streams_.err.hide_progress();
        streams_.out.write_lines(text);
    }

    const RunOptions& options_;
    Streams& streams_;
    Recording& recording_;
    std::set<std::string> seen_;
    std::map<std::uint32_t, std::size_t> lines_;
};

Recording record(const std::string& scenario, Session::Setup setup, const RunOptions& options, Streams& streams) {
    Recording recording{scenario};
    Session session{std::move(setup)};
    Transcript transcript{options, streams, recording};
    Recorder recorder{session, recording, false};
    session.listeners = {&transcript};
    if (!options.quiet || options.json || !options.csv.empty()) session.listeners.push_back(&recorder);
    try {
        session.execute(read_script(scenario));
    } catch (const Refusal& refusal) {
        transcript.report(refusal.diagnostic);
        recording.status = Unusable;
    }
    streams.err.hide_progress();
    recorder.finish();
    return recording;
}

}  // namespace

Status run(const RunOptions& options, Streams& streams) {
    std::vector<Recording> recordings;
    int status = Fine;
    for (const std::string& scenario : options.scenarios) {
        const Recording& recording =
            recordings.emplace_back(record(scenario, options.setup(scenario), options, streams));
        if (!options.quiet && !options.json && recording.status != Unusable) write_summary(streams.out, recording);
        status = std::max(status, recording.status);
    }
    if (options.json) streams.out.write(to_json(recordings, status) + '\n');
    if (!options.csv.empty()) write_file(options.csv, to_csv(recordings));
    if (!options.junit.empty()) write_file(options.junit, to_junit(recordings));
    return static_cast<Status>(status);
}

}  // namespace tickwell::app
