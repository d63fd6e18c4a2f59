#include "system/platform.hpp"

#include <tbb/parallel_for.h>
#include <tbb/parallel_pipeline.h>
#include <tbb/task_arena.h>

#include <thread>

#include "system/stop_signals.hpp"

namespace tickwell::app {

decltype(WorldOptions::parallel_for) parallel_for_on(unsigned threads) {
    const int cores = tbb::this_task_arena::max_concurrency();
    const auto arena = std::make_shared<tbb::task_arena>(std::min(static_cast<int>(threads), cores));
    return [arena](std::size_t count, const std::function<void(std::size_t)>& task) {
        arena->execute([&] { tbb::parallel_for(std::size_t{0}, count, task, tbb::static_partitioner{}); });
    };
}

void run_jobs(Study& study, unsigned threads, Terminal& progress) {
    using Job = std::optional<Study::Job>;
    const auto give = [&](tbb::flow_control& control) {
        Job job = StopSignals::received() ? std::nullopt : study.next_job();
        if (!job) control.stop();
        return job;
    };
    const auto work = [&](const Job& job) { return job ? study.run(*job, StopSignals::received) : std::nullopt; };
    const auto take = [&](std::optional<Sample> sample) {
        study.take(std::move(sample));
        progress.show_progress(study.results().runs.size(), study.results().planned_runs(), "run");
    };

    const int cores = tbb::this_task_arena::max_concurrency();
    tbb::task_arena arena{threads == 0 ? cores : std::min(static_cast<int>(threads), cores)};
    // Each job in flight may hold assets of its own.
    const auto most_in_flight = 4 * static_cast<std::size_t>(arena.max_concurrency());
    arena.execute([&] {
        tbb::parallel_pipeline(
            most_in_flight, tbb::make_filter<void, Job>(tbb::filter_mode::serial_in_order, give) &
                                tbb::make_filter<Job, std::optional<Sample>>(tbb::filter_mode::parallel, work) &
                                tbb::make_filter<std::optional<Sample>, void>(tbb::filter_mode::serial_in_order, take));
    });
    progress.hide_progress();
}

void pause_for(std::chrono::milliseconds time) { std::this_thread::sleep_for(time); }

}  // namespace tickwell::app
