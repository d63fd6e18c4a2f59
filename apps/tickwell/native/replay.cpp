#include "native/replay.hpp"

#include <chrono>

#include "cli/run.hpp"
#include "files/disk.hpp"
#include "files/outputs.hpp"
#include "replay/replayed_run.hpp"
#include "report/formats.hpp"
#include "report/html.hpp"
#include "report/summary.hpp"

namespace tickwell::app {

Status replay(const ReplayOptions& options, Streams& streams) {
    constexpr std::uintmax_t longest_recording = 4096;
    constexpr std::uint64_t ticks_between_looks = 100;
    const Outputs outputs{{options.report, options.csv}, {options.file}};
    const auto start = std::chrono::steady_clock::now();

    Disk disk;
    ReplayedRun run{disk,
                    options.file,
                    read_input(options.file, "recording", longest_recording),
                    {options.from, options.to, options.all(), !options.report.empty()}};
    while (!run.advance(ticks_between_looks)) streams.err.show_progress(run.replay().position(), run.end());
    streams.err.hide_progress();
    if (!options.save.empty()) disk.save(options.save, run.world().snapshot());

    std::vector<Recording> recordings;
    Recording& recording = recordings.emplace_back(run.finish());
    recording.real_seconds = std::chrono::duration<double>{std::chrono::steady_clock::now() - start}.count();
    streams.out.write(options.json ? replay_json(run, recording) + '\n'
                                   : replay_text(run) + summary(recording, streams.out.palette()));
    if (!options.report.empty()) outputs.write(options.report, run_report(recordings, {}, ""));
    if (!options.csv.empty()) {
        outputs.write(options.csv, to_csv(recordings));
        note_thinned_rows(recordings, options.csv, streams.err);
    }
    return recording.status;
}

}  // namespace tickwell::app
