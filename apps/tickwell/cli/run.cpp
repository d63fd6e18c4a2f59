#include "cli/run.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "cli/many_runs.hpp"
#include "cli/profile.hpp"
#include "cli/watch.hpp"
#include "files/disk.hpp"
#include "files/outputs.hpp"
#include "report/formats.hpp"
#include "report/html.hpp"
#include "report/recorded_run.hpp"
#include "report/summary.hpp"
#include "report/versions.hpp"
#include "system/stop_signals.hpp"

namespace tickwell::app {
namespace {

bool speaks(const RunOptions& options) { return !options.quiet && !options.json; }

/// Shows as much of what a scenario says as the options ask for.
class Transcript final : public Listener {
public:
    Transcript(const RunOptions& options, Streams& streams) : options_(options), streams_(streams) {}

    void started(World& world) override {
        if (options_.profile) profile.observe(world);
    }
    void printed(const std::string& line) override {
        if (!options_.json) write(line);
    }
    void said(const std::string& text) override {
        if (speaks(options_)) write(text);
    }
    void warned(const Diagnostic& diagnostic) override {
        streams_.err.hide_progress();
        std::fflush(nullptr);
        streams_.err.write(diagnostic);
    }

    Profile profile;

private:
    void write(const std::string& text) {
        streams_.err.hide_progress();
        streams_.out.write_lines(text);
    }

    const RunOptions& options_;
    Streams& streams_;
};

RecordedRun::Detail detail_for(const RunOptions& options) {
    if (!options.report.empty() || !options.versus.empty()) return RecordedRun::Detail::Everything;
    const bool shows_values = !options.quiet || options.json || !options.csv.empty();
    return shows_values ? RecordedRun::Detail::Values : RecordedRun::Detail::Outcome;
}

Recording record(const std::string& scenario, Session::Setup setup, const RunOptions& options, Streams& streams) {
    const auto start = Profile::Stopwatch::now();
    Disk disk;
    Transcript transcript{options, streams};
    const auto read = [&] { return read_script(scenario); };
    RecordedRun run{
        disk, std::move(setup), scenario, read, {detail_for(options), options.json, &transcript, options.strict}};
    while (!StopSignals::received() && !run.advance(work_between_looks))
        if (const Countdown* wait = run.waiting())
            streams.err.show_progress(wait->total() - wait->left(), wait->total());
    streams.err.hide_progress();

    Recording recording = std::move(run).finish();
    const auto taken = Profile::Stopwatch::now() - start;
    recording.real_seconds = std::chrono::duration<double>{taken}.count();
    if (options.profile) {
        std::fflush(nullptr);
        streams.err.write_lines("Where the time of " + scenario + " went:");
        streams.err.write(transcript.profile.table(taken, recording.ticks));
    }
    return recording;
}

/// It says nothing unless it cannot run, since its expectations were written for the other version.
Recording record_other_version(const std::string& scenario, const RunOptions& options) {
    Session::Setup setup = options.setup(scenario);
    setup.adjust_packs = [&](std::vector<Pack>& packs) { swap_in(options.versus, packs); };
    Streams silent{Terminal{nullptr, false, false}, Terminal{nullptr, false, false}};
    return record(scenario, std::move(setup), options, silent);
}

/// `other` is null without --vs. Returns the status of the two together.
Status show_results(const Recording& own, const Recording* other, const RunOptions& options, Streams& streams) {
    if (own.status == Unusable && !own.interrupted) return Unusable;
    if (speaks(options)) streams.out.write(summary(own, streams.out.palette()));
    if (!other || own.interrupted) return own.status;
    if (other->status == Unusable) {
        Diagnostic cause = other->diagnostics.back();
        cause.message += " (with --vs)";
        streams.err.write(cause);
        return Unusable;
    }
    if (speaks(options)) streams.out.write(comparison_text(compare_runs(own, *other), options.versus));
    return own.status;
}

Status run_once(const RunOptions& options, const Outputs& outputs, Streams& streams, Watcher* watcher) {
    const StopSignals signals{{SIGINT, SIGTERM, SIGHUP}, StopSignals::Repeated::Fatal};
    std::vector<Recording> recordings, others;
    Status status = Fine;
    for (const std::string& scenario : options.scenarios) {
        Session::Setup setup = options.setup(scenario);
        if (watcher) {
            watcher->add(scenario);
            setup.adjust_packs = [watcher](const std::vector<Pack>& packs) { watcher->add(packs); };
        }
        // The other version goes first, so that a file that the scenario saves is this version's.
        if (!options.versus.empty()) others.push_back(record_other_version(scenario, options));
        recordings.push_back(record(scenario, std::move(setup), options, streams));
        status = std::max(status,
                          show_results(recordings.back(), others.empty() ? nullptr : &others.back(), options, streams));
    }

    if (options.json) streams.out.write(to_json(recordings, others, status) + '\n');
    if (!options.report.empty()) outputs.write(options.report, run_report(recordings, others, options.versus));
    if (!options.junit.empty()) outputs.write(options.junit, to_junit(recordings));
    if (!options.csv.empty()) {
        outputs.write(options.csv, to_csv(recordings));
        note_thinned_rows(recordings, options.csv, streams.err);
    }
    if (StopSignals::received()) StopSignals::pass_on();
    return status;
}

Status run_many(const RunOptions& options, const Outputs& outputs, Streams& streams) {
    if (options.scenarios.size() > 1) throw Refusal{"usage", "--runs and --vary take one scenario at a time"};
    const std::string& scenario = options.scenarios[0];
    Disk disk;
    Study::Plan plan = options.plan;
    plan.strict = options.strict;
    return run_study(scenario_question(disk, options.setup(scenario), scenario, read_script(scenario)), plan,
                     {options.threads, options.json, options.quiet, options.report, options.csv}, outputs, streams);
}

}  // namespace

void note_thinned_rows(const std::vector<Recording>& recordings, const std::string& csv, const Terminal& err) {
    std::size_t thinned = 0;
    for (const Recording& recording : recordings)
        for (const Track* track : recording.shown()) thinned += track->value.thinned() ? 1 : 0;
    if (thinned == 0) return;
    err.write({Severity::Note,
               "limit",
               fmt::format("{} of its series changed too often for every change to have a row; each stretch of time "
                           "keeps its lowest and highest value",
                           thinned),
               {csv}});
}

Status run(const RunOptions& options, Streams& streams) {
    const Outputs outputs{{options.report, options.csv, options.junit}, options.scenarios};
    if (options.plan.is_asked_for()) return run_many(options, outputs, streams);
    if (!options.watch) return run_once(options, outputs, streams, nullptr);
    watch_forever(streams, [&](Watcher& watcher) { run_once(options, outputs, streams, &watcher); });
}

}  // namespace tickwell::app
