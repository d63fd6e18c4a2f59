#include "cli/many_runs.hpp"

#include "files/outputs.hpp"
#include "report/recorded_run.hpp"
#include "study/study_report.hpp"
#include "system/platform.hpp"
#include "system/stop_signals.hpp"

namespace tickwell::app {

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
