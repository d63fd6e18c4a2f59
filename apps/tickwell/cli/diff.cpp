#include "cli/diff.hpp"

#include "diff/diff_report.hpp"
#include "files/outputs.hpp"
#include "system/stop_signals.hpp"

namespace tickwell::app {

Status diff(const DiffOptions& options, Streams& streams) {
    const Outputs outputs{{options.report}, {options.older, options.newer}};
    const StopSignals signals{{SIGINT, SIGTERM, SIGHUP}, StopSignals::Repeated::Fatal};
    const PackDiff found =
        compare_packs(options.all(), options.older, options.newer, [&](std::size_t done, std::size_t total) {
            streams.err.show_progress(done, total, "asset");
            return !StopSignals::received();
        });
    streams.err.hide_progress();

    streams.out.write(options.json ? diff_json(found) + '\n'
                                   : document_text(diff_document(found, values_in_a_terminal), streams.out.palette()));
    if (!options.report.empty()) outputs.write(options.report, document_page(diff_document(found, values_on_a_page)));
    if (StopSignals::received()) StopSignals::pass_on();
    return Fine;
}

}  // namespace tickwell::app
