// What a modder asks of a mod. Once it has been edited, each answer also has that of the mod as it was opened.
#include <fmt/format.h>

#include "commands/private_saves.hpp"
#include "desk/asking.hpp"
#include "diff/diff_report.hpp"
#include "duel/duel_report.hpp"
#include "report/assumed.hpp"
#include "report/html.hpp"
#include "study/study.hpp"
#include "study/study_report.hpp"
#include "survey/survey_report.hpp"

namespace tickwell::workbench {
namespace {

constexpr const char* opened_label = "the mod as opened";
constexpr std::uint64_t work_between_looks = 2000;

/// The member `opened`, or `openedError` if that version cannot answer.
void write_opened(const Asking& asking, const std::function<Document()>& ask) try {
    if (!asking.versions.is_edited()) return;
    const Document document = ask();
    asking.json.member("opened", [&] { write_document(asking.json, document); });
} catch (const Refusal& refusal) {
    asking.json.member("openedError", refusal.diagnostic);
}

Study::Plan plan_of(const Request& request) {
    return {.runs = request.count("runs"), .sweeps = request.texts("sweeps")};
}

void write_studies(const Asking& asking, const std::function<Question(Version)>& question_for) {
    const auto run = [&](Version version) {
        Study study{question_for(version), plan_of(asking.request)};
        while (const std::optional<Study::Job> job = study.next_job()) {
            study.take(study.run(*job, [] { return false; }));
            asking.progress(study.results().runs.size(), study.results().planned_runs());
        }
        return study_document(study.results());
    };
    const Document document = run(Version::Edited);
    asking.json.member("study", [&] { write_document(asking.json, document); });
    write_opened(asking, [&] { return run(Version::Opened); });
}

void write_run(const Asking& asking, const Recording& edited, const std::optional<Recording>& opened) {
    const std::span<const Recording> others = opened ? std::span{&*opened, 1} : std::span<const Recording>{};
    asking.json.member("run", [&] { write_runs(asking.json, {&edited, 1}, others, opened_label); });
}

DuelTerms terms_of(const Request& request) {
    DuelTerms terms{request.text("weapon"), request.text("against"), request.texts("armor"),
                    request.texts("theirArmor")};
    for (const auto& [key, term] :
         {std::pair{"button", &terms.button}, {"hold", &terms.hold}, {"within", &terms.within}})
        if (std::string text = request.text(key); !text.empty()) *term = std::move(text);
    return terms;
}

DuelResult fight(const Assets& assets, const DuelTerms& terms) {
    NoFiles host;
    Duel duel{host, assets, terms, {.detail = RecordedRun::Detail::Everything, .warns_of_packs = false}};
    duel.advance(std::numeric_limits<std::uint64_t>::max());
    DuelResult result = std::move(duel).finish();
    if (result.recording.status == Unusable) throw Refusal{result.recording.diagnostics.back()};
    return result;
}

/// A scenario on the packs that the page holds, whatever its `pack` lines name.
struct HeldScenario {
    explicit HeldScenario(const Request& request)
        : name(request.text("name")), script(split_script(name, request.text("script"))) {
        const auto is_pack_line = [](const Words& command) { return command[0].is("pack"); };
        for (const Words& command : script)
            if (is_pack_line(command) && (command.size() != 2 || command[1].text != "."))
                remarks.push_back(
                    fmt::format("Line {}, {}, was not followed: the page has only the open mod and its base.",
                                command[0].line->number, backquoted(typed(command))));
        std::erase_if(script, is_pack_line);
    }

    [[nodiscard]] Session::Setup setup(HeldVersions& versions, Version version) const {
        const bool loads_otherwise =
            std::ranges::any_of(script, [](const Words& command) { return command[0].is("standalone"); });
        if (loads_otherwise) return {.packs = versions.packs(version)};
        return {.assets = versions.assets(version)};
    }

    std::string name;
    Script script;
    std::vector<std::string> remarks;
};

Recording record(const Asking& asking, const HeldScenario& scenario, Version version) {
    NoFiles no_files;
    PrivateSaves host{no_files};
    const auto read = [&] { return scenario.script; };
    RecordedRun run{host,
                    scenario.setup(asking.versions, version),
                    scenario.name,
                    read,
                    {.detail = RecordedRun::Detail::Everything, .warns_of_packs = false}};
    while (!run.advance(work_between_looks))
        if (const Countdown* wait = run.waiting()) asking.progress(wait->total() - wait->left(), wait->total());
    Recording recording = std::move(run).finish();
    if (host.has_saved()) recording.notes.emplace_back(PrivateSaves::remark);
    return recording;
}

void write_left_out(const Asking& asking) try {
    const std::vector<Diagnostic> causes = left_out_assets(asking.versions.assets(Version::Edited));
    asking.json.list("leftOut", causes);
} catch (const Refusal&) {
    // Only a scenario that loads the packs its own way gets here.
    return;
}

}  // namespace

void ask_tables(const Asking& asking) {
    HeldVersions& versions = asking.versions;
    const Survey found = survey(versions.assets(Version::Edited), asking.progress);
    asking.json.member("tables", [&] { write_survey(asking.json, found, versions.name()); });
    write_opened(asking, [&] {
        const auto go_on = [&](std::size_t done, std::size_t total) {
            asking.progress(done, total);
            return true;
        };
        const PackDiff diff = compare_packs(versions.bases(), versions.own(Version::Opened, false),
                                            versions.own(Version::Edited, false), go_on);
        Document document = diff_document(diff, values_on_a_page);
        document.title = "What the edits changed";
        return document;
    });
}

void ask_duel(const Asking& asking) {
    const DuelTerms terms = terms_of(asking.request);
    write_left_out(asking);
    if (const Study::Plan plan = plan_of(asking.request); plan.is_asked_for()) {
        NoFiles host;
        return write_studies(asking, [&](Version version) {
            return duel_question(host, asking.versions.assets(version), terms, plan.runs.has_value());
        });
    }

    const DuelResult edited = fight(asking.versions.assets(Version::Edited), terms);
    asking.json.member("duel", [&] { write_document(asking.json, duel_document(edited)); });
    std::optional<Recording> opened;
    write_opened(asking, [&] {
        const DuelResult result = fight(asking.versions.assets(Version::Opened), terms);
        if (!edited.not_fought && !result.not_fought) opened = result.recording;
        return duel_document(result);
    });
    write_run(asking, edited.recording, opened);
}

void ask_scenario(const Asking& asking) {
    const HeldScenario scenario{asking.request};
    asking.json.list("remarks", scenario.remarks);
    write_left_out(asking);
    if (plan_of(asking.request).is_asked_for()) {
        NoFiles host;
        return write_studies(asking, [&](Version version) {
            return scenario_question(host, scenario.setup(asking.versions, version), scenario.name, scenario.script);
        });
    }

    const Recording edited = record(asking, scenario, Version::Edited);
    std::optional<Recording> opened;
    try {
        if (asking.versions.is_edited()) opened = record(asking, scenario, Version::Opened);
    } catch (const Refusal& refusal) {
        asking.json.member("openedError", refusal.diagnostic);
    }
    write_run(asking, edited, opened);
}

}  // namespace tickwell::workbench
