#include "cli/many_runs.hpp"

#include <tbb/parallel_pipeline.h>
#include <tbb/task_arena.h>

#include "report/recorded_run.hpp"
#include "storage/outputs.hpp"
#include "study/study_report.hpp"
#include "system/stop_signals.hpp"

namespace tickwell::app {
namespace {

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

}  // namespace

Status run_study(Question question, const Study::Plan& plan, const StudyOutput& wanted, const Outputs& outputs,
                 Streams& streams) {
    warn_of_packs(question.assets, [&](const Diagnostic& diagnostic) { streams.err.write(diagnostic); });
    Study study{std::move(question), plan};
    const StopSignals signals{{SIGINT, SIGTERM, SIGHUP}, StopSignals::Repeated::Fatal};
    run_jobs(study, wanted.threads, streams.err);

    const StudyResults& results = study.results();
    const Document document = study_document(results);
    if (wanted.json)
        streams.out.write(study_json(results) + '\n');
    else if (!wanted.quiet)
        streams.out.write(document_text(document, streams.out.palette()));
    else if (results.status() != Fine)
        streams.err.write(document_text(document, streams.err.palette()));
    if (!wanted.report.empty()) outputs.write(wanted.report, document_page(document));
    if (!wanted.csv.empty()) outputs.write(wanted.csv, study_csv(results));
    if (StopSignals::received()) StopSignals::pass_on();
    return results.status();
}

}  // namespace tickwell::app
