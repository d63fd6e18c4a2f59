#include "cli/check.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <tickwell/check.hpp>

#include "base/json_writer.hpp"
#include "cli/watch.hpp"
#include "files/disk.hpp"
#include "files/outputs.hpp"
#include "files/replace_file.hpp"
#include "findings/baseline.hpp"
#include "findings/listing.hpp"
#include "findings/sarif.hpp"

namespace tickwell::app {
namespace {

constexpr std::uintmax_t longest_list = 128;

CheckSettings settings_for(const CheckOptions& options) {
    CheckSettings settings{.game = options.game};
    if (options.standalone) settings.load = {.built_in = false, .life = options.life};
    for (const std::string& file : options.names)
        settings.names.push_back({file, read_input(file, "list of names", longest_list)});
    return settings;
}

void show_fixes(const FixedFile& file, std::string_view verb, const Terminal& err) {
    for (const Diagnostic& fix : file.fixes)
        err.write_lines(fmt::format("{}:{}: {} {} {}", printable(file.file), fix.where.line, verb,
                                    backquoted(fix.offending),
                                    fix.fix.empty() ? "with nothing" : "with " + backquoted(fix.fix)));
}

/// Returns how many findings were mended, or would be.
std::size_t apply_fixes(const CheckOptions& options, const CheckSettings& settings, Streams& streams) {
    const std::vector<FixedFile> files = or_refuse(fix_packs(options.all(), settings));
    for (const FixedFile& file : files)
        if (std::error_code error; !options.dry_run && !std::filesystem::is_regular_file(file.file, error))
            throw Refusal{
                "usage", "--fix cannot change a file inside an archive: unpack it, or add --dry-run", {file.file}};

    std::size_t count = 0;
    for (const FixedFile& file : files) {
        if (!options.dry_run && read_input(file.file, "file", longest_list) != file.before)
            throw Refusal{"unreadable",
                          "this file was saved while it was being checked, so it is left alone: run --fix again",
                          {file.file}};
        if (!options.dry_run) replace_file(file.file, file.after);
        show_fixes(file, options.dry_run ? "would replace" : "replaced", streams.err);
        count += file.fixes.size();
    }
    return count;
}

/// As the findings' files start with them.
std::vector<std::string> pack_names(const CheckOptions& options) {
    std::vector<std::string> names = options.packs;
    for (std::string& name : names) name.erase(name.find_last_not_of('/') + 1);
    return names;
}

/// Takes the accepted findings out, and returns a sentence on what it did.
std::string apply_baseline(const CheckOptions& options, CheckReport& report, const Outputs& outputs) {
    std::vector<std::string> packs = options.standalone ? pack_names(options) : std::vector<std::string>{};
    std::ranges::transform(report.games, std::back_inserter(packs), &CheckReport::Game::pack);
    std::error_code counts_as_absent;
    const bool is_new = !std::filesystem::exists(options.baseline, counts_as_absent);
    Baseline baseline{packs, report.findings};
    // Even one that is to be replaced is read, so that a slip in its name destroys no other file.
    if (!is_new) {
        Baseline earlier =
            Baseline::parse(packs, options.baseline, read_input(options.baseline, "baseline", longest_list));
        if (!options.update_baseline) baseline = std::move(earlier);
    }
    if (is_new || options.update_baseline) outputs.write(options.baseline, baseline.text());

    const std::size_t accepted = baseline.remove_from(report.findings), gone = baseline.size() - accepted;
    return fmt::format("{} {} {}{}.", options.baseline,
                       is_new || options.update_baseline ? "was written, and accepts" : "accepts",
                       counted(accepted, "finding"),
                       gone > 0 ? fmt::format(", and has {} more that --update-baseline would drop", gone) : "");
}

/// What lies past a file's limit was never listed, so nothing can have accepted it. If those that were listed are left
/// out, the note on the limit takes their severity, and fails in the place of the rest.
void raise_notes_on_limit(std::vector<Diagnostic>& left, const std::vector<Diagnostic>& all) {
    for (Diagnostic& note : left) {
        if (note.code != "limit" || note.severity != Severity::Note) continue;
        const auto count = [&](const std::vector<Diagnostic>& findings, Severity severity) {
            return std::ranges::count_if(findings, [&](const Diagnostic& finding) {
                return finding.severity == severity && finding.where.file == note.where.file;
            });
        };
        const Severity commonest =
            count(all, Severity::Error) >= count(all, Severity::Warning) ? Severity::Error : Severity::Warning;
        if (count(left, commonest) == count(all, commonest)) continue;
        note.severity = commonest;
        note.message += ", so the rest cannot be accepted: mend some, or add --allow limit";
    }
}

struct Tally {
    explicit Tally(const std::vector<Diagnostic>& findings)
        : errors(static_cast<std::uint64_t>(std::ranges::count(findings, Severity::Error, &Diagnostic::severity))),
          warnings(static_cast<std::uint64_t>(std::ranges::count(findings, Severity::Warning, &Diagnostic::severity))) {
    }

    std::uint64_t errors, warnings;
};

std::string report_json(const CheckReport& report, Status status) {
    const Tally tally{report.findings};
    return json_object([&](JsonWriter& json) {
        json.member("status", static_cast<int>(status))
            .member("errors", tally.errors)
            .member("warnings", tally.warnings);
        json.list("findings", report.findings).list("unchecked", report.unchecked);
        json.objects("games", report.games, [&](const CheckReport::Game& game) {
            json.member("pack", game.pack).member("version", game.version).member("bestFit", game.is_best_fit);
        });
    });
}

void show_report(const CheckReport& report, Streams& streams) {
    for (const FindingGroup& group : group_findings(report.findings)) {
        streams.out.write(*group.first);
        streams.out.write(other_places_text(group));
    }
    std::fflush(nullptr);
    const Tally tally{report.findings};
    const std::string counts =
        fmt::format("{}, {}.", counted(tally.errors, "error"), counted(tally.warnings, "warning"));
    streams.err.write_lines((tally.errors + tally.warnings == 0 ? "No mistakes found." : counts) + " " +
                            games_text(report));
}

Status check_once(const CheckOptions& options, const Outputs& outputs, Streams& streams) {
    const CheckSettings settings = settings_for(options);
    std::vector<std::string> remarks;
    if (options.fix) {
        const std::size_t count = apply_fixes(options, settings, streams);
        remarks.push_back(
            fmt::format("{} {}.", options.dry_run ? "--fix would mend" : "Mended", counted(count, "finding")));
    }

    CheckReport report = or_refuse(check_report(options.all(), settings));
    const std::vector<Diagnostic> all = report.findings;
    const auto is_allowed = [&](const Diagnostic& finding) {
        return std::ranges::count(options.allowed, finding.code) > 0;
    };
    if (const std::size_t allowed = std::erase_if(report.findings, is_allowed))
        remarks.push_back(fmt::format("--allow leaves out {}.", counted(allowed, "finding")));
    if (!options.baseline.empty()) remarks.push_back(apply_baseline(options, report, outputs));
    raise_notes_on_limit(report.findings, all);
    if (!options.sarif.empty()) outputs.write(options.sarif, to_sarif(report.findings, TICKWELL_VERSION) + '\n');

    const Tally tally{report.findings};
    const Status status = tally.errors > 0 || (options.strict && tally.warnings > 0) ? Failed : Fine;
    if (options.json)
        streams.out.write(report_json(report, status) + '\n');
    else
        show_report(report, streams);
    for (const std::string& remark : remarks) streams.err.write_lines(remark);
    if (!options.json) streams.err.write_lines(unchecked_text(report));
    return status;
}

}  // namespace

Status write_names(const NamesOptions& options, Streams& streams) {
    const Outputs outputs{{options.output}, {options.pack}};
    const std::string names = or_refuse(list_names(options.pack));
    outputs.write(options.output, names);
    streams.err.write_lines(fmt::format("Wrote {}. Give it to `check` with --names.", options.output));
    return Fine;
}

Status check(const CheckOptions& options, Streams& streams) {
    for (const std::string& code : options.allowed)
        if (std::ranges::count(finding_codes(), code) == 0) {
            const std::string nearest = nearest_name(code, finding_codes());
            throw Refusal{
                "usage",
                fmt::format("--allow takes the code in a finding's brackets, and there is none called {}{}",
                            backquoted(code), nearest.empty() ? "" : fmt::format(": did you mean `{}`?", nearest))};
        }
    std::vector<std::string> inputs = options.packs;
    for (const auto* more : {&options.bases, &options.names}) inputs.insert(inputs.end(), more->begin(), more->end());
    const Outputs outputs{{options.sarif, options.baseline}, inputs};
    if (!options.watch) return check_once(options, outputs, streams);
    watch_forever(streams, [&](Watcher& watcher) {
        watcher.add(options.all());
        check_once(options, outputs, streams);
    });
}

}  // namespace tickwell::app
