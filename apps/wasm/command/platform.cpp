// The platform under Node. It has one thread and no SQLite, and its signals come by way of JavaScript.
#include "system/platform.hpp"

#include <cstdlib>

#include "files/disk.hpp"
#include "system/stop_signals.hpp"

// See imports.js.
extern "C" {
void host_pause(double milliseconds);
void host_notes_signals(bool notes);
int host_signal();
}

namespace tickwell::app {
namespace {

void note_single_thread(unsigned threads) {
    static bool was_noted = false;
    if (threads < 2 || std::exchange(was_noted, true)) return;
    Terminal{stderr}.write({Severity::Note, "limit", "the package for Node has one thread; the results are the same"});
}

[[noreturn]] void refuse_saves(const std::string& file) {
    throw Refusal{"usage", "save files are only in the native program, and this is the package for Node", {file}};
}

}  // namespace

decltype(WorldOptions::parallel_for) parallel_for_on(unsigned threads) {
    note_single_thread(threads);
    return nullptr;
}

void run_jobs(Study& study, unsigned threads, Terminal& progress) {
    note_single_thread(threads);
    while (const std::optional<Study::Job> job = StopSignals::received() ? std::nullopt : study.next_job()) {
        study.take(study.run(*job, StopSignals::received));
        progress.show_progress(study.results().runs.size(), study.results().planned_runs(), "run");
    }
    progress.hide_progress();
}

void pause_for(std::chrono::milliseconds time) { host_pause(static_cast<double>(time.count())); }

bool Disk::save(const std::string& file, std::string_view /*snapshot*/) { refuse_saves(file); }

void Disk::load(const std::string& file, std::optional<std::int64_t> /*checkpoint*/,
                const std::function<Result<>(std::string_view)>& /*restore*/) {
    refuse_saves(file);
}

StopSignals::StopSignals(std::initializer_list<int> /*signals*/, Repeated /*repeated*/) { host_notes_signals(true); }

StopSignals::~StopSignals() { host_notes_signals(false); }

bool StopSignals::received() { return host_signal() != 0; }

// The launcher sends the signal again once the engine has ended.
void StopSignals::pass_on() { std::exit(128 + host_signal()); }

}  // namespace tickwell::app
