#include "cli/pack_report.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "files/outputs.hpp"
#include "report/recorded_run.hpp"
#include "survey/survey_report.hpp"

namespace tickwell::app {

Status report(const ReportOptions& options, Streams& streams) {
    const Outputs outputs{{options.output}, options.packs};
    const Assets assets = or_refuse(load_assets(options.all()));
    warn_of_packs(assets, [&](const Diagnostic& diagnostic) { streams.err.write(diagnostic); });
    const Survey found = survey(assets);
    streams.out.write(survey_text(found));
    outputs.write(options.output, survey_page(found, fmt::to_string(fmt::join(options.packs, ", "))));
    streams.out.write_lines("Wrote " + options.output);
    return Fine;
}

}  // namespace tickwell::app
