#include "cli/duel.hpp"

#include "cli/many_runs.hpp"
#include "duel/duel_report.hpp"
#include "files/disk.hpp"
#include "files/outputs.hpp"

namespace tickwell::app {
namespace {

class WarningsOnly final : public Listener {
public:
    explicit WarningsOnly(Streams& streams) : streams_(streams) {}
    void warned(const Diagnostic& diagnostic) override { streams_.err.write(diagnostic); }

private:
    Streams& streams_;
};

}  // namespace

Status duel(const DuelOptions& options, Streams& streams) {
    const Outputs outputs{{options.report, options.csv}, options.packs};
    if (!options.csv.empty() && !options.plan.is_asked_for()) throw Refusal{"usage", "--csv needs --runs or --vary"};
    const Assets assets = or_refuse(load_assets(options.all()));
    if (options.scenario) {
        streams.out.write_lines(pack_lines(options.all()) + duel_scenario(assets, options.terms));
        return Fine;
    }

    Disk disk;
    if (const Study::Plan& plan = options.plan; plan.is_asked_for()) {
        const bool rolls_dice = plan.runs || plan.first_seed || options.terms.seed;
        return run_study(duel_question(disk, assets, options.terms, rolls_dice), plan,
                         {options.threads, options.json, false, options.report, options.csv}, outputs, streams);
    }

    WarningsOnly warnings{streams};
    const auto detail = options.report.empty() ? RecordedRun::Detail::Outcome : RecordedRun::Detail::Everything;
    Duel fight{disk, assets, options.terms, {.detail = detail, .live = &warnings}};
    fight.advance(std::numeric_limits<std::uint64_t>::max());
    const DuelResult result = std::move(fight).finish();
    if (result.recording.status == Unusable) return Unusable;

    streams.out.write(options.json ? duel_json(result) + '\n' : duel_text(result, streams.out.palette()));
    if (!options.report.empty()) outputs.write(options.report, duel_page(result));
    return Fine;
}

}  // namespace tickwell::app
