#include "cli/run.hpp"

#include <algorithm>
#include <set>

#include "base/table.hpp"
#include "cli/watch.hpp"
#include "report/differences.hpp"
#include "report/formats.hpp"
#include "report/html.hpp"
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
    Disk disk;
    Session session{disk, std::move(setup)};
    Transcript transcript{options, streams, recording};
    const bool detailed = !options.report.empty() || !options.versus.empty();
    Recorder recorder{session, recording, detailed};
    session.listeners = {&transcript};
    if (!options.quiet || options.json || detailed || !options.csv.empty()) session.listeners.push_back(&recorder);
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

std::set<std::string> ids_of(const Pack& pack) {
    std::set<std::string> ids;
    if (const Result<Assets> assets = load_assets({pack}))
        for (const AssetKind kind :
             {AssetKind::Stat, AssetKind::Effect, AssetKind::Item, AssetKind::Role, AssetKind::Config})
            for (const std::string& id : assets->ids(kind, false)) ids.insert(id);
    return ids;
}

/// Puts `other` in the place of the pack that it is a version of: the one with which it shares the most ids.
void swap_in(const Pack& other, std::vector<Pack>& packs) {
    const std::set<std::string> ids = ids_of(other);
    Pack* best = nullptr;
    std::ptrdiff_t most = 0;
    for (Pack& pack : packs) {
        if (pack.base) continue;
        const auto shared =
            std::ranges::count_if(ids_of(pack), [&](const std::string& id) { return ids.contains(id); });
        if (shared >= most) best = &pack;
        most = std::max(most, shared);
    }
    if (best)
        *best = other;
    else
        packs.push_back(other);
}

/// It says nothing unless it cannot run, since its expectations were written for the other version.
Recording record_other_version(const std::string& scenario, const RunOptions& options) {
    Session::Setup setup = options.setup(scenario);
    setup.adjust_packs = [&](std::vector<Pack>& packs) { swap_in(options.versus, packs); };
    Streams silent{Terminal{nullptr, false, false}, Terminal{nullptr, false, false}};
    return record(scenario, std::move(setup), options, silent);
}

void write_comparison(const Terminal& out, const Recording& own, const Recording& other,
                      const std::string& other_pack) {
    std::vector<Row> rows{{"", "", "this run", other_pack}};
    for (const Difference& row : differences(own, other))
        rows.push_back({row.subject, row.measure, row.own, row.other});
    out.write("\n" + (rows.size() > 1 ? format_table(rows, "<<>>") : "  The two versions do the same.\n"));
}

Status run_once(const RunOptions& options, Streams& streams, Watcher* watcher) {
    std::vector<Recording> recordings, others;
    int status = Fine;
    for (const std::string& scenario : options.scenarios) {
        Session::Setup setup = options.setup(scenario);
        if (watcher) {
            watcher->add(scenario);
            setup.adjust_packs = [watcher](const std::vector<Pack>& packs) { watcher->add(packs); };
        }
        // The other version goes first, so that a file that the scenario saves is this version's.
        if (!options.versus.empty()) others.push_back(record_other_version(scenario, options));
        const Recording& recording = recordings.emplace_back(record(scenario, std::move(setup), options, streams));
        status = std::max(status, recording.status);
        if (recording.status == Unusable) continue;
        const bool speaks = !options.quiet && !options.json;
        if (speaks) streams.out.write(summary(recording, streams.out.palette()));
        if (others.empty()) continue;
        if (others.back().status == Unusable) {
            Diagnostic cause = others.back().diagnostics.back();
            cause.message += " (with --vs)";
            streams.err.write(cause);
            status = Unusable;
        } else if (speaks) {
            write_comparison(streams.out, recording, others.back(), options.versus);
        }
    }
    if (options.json) streams.out.write(to_json(recordings, others, status) + '\n');
    if (!options.report.empty()) write_file(options.report, run_report(recordings, others, options.versus));
    if (!options.csv.empty()) write_file(options.csv, to_csv(recordings));
    if (!options.junit.empty()) write_file(options.junit, to_junit(recordings));
    return static_cast<Status>(status);
}

}  // namespace

Status run(const RunOptions& options, Streams& streams) {
    for (const std::string& output : {options.report, options.csv, options.junit})
        if (output.ends_with(".tick"))
            throw Refusal{"usage", "this would overwrite a scenario; name another file for the output", {output}};
    if (!options.watch) return run_once(options, streams, nullptr);
    watch_forever(streams, [&](Watcher& watcher) { run_once(options, streams, &watcher); });
}

}  // namespace tickwell::app
