#include "check/verdicts.hpp"

#include <fmt/format.h>

#include <bit>

#include "pack/limits.hpp"

namespace tickwell::detail {
namespace {

/// With these the loader says that it does not know something, and the vocabulary may.
bool is_disputable(const Diagnostic& finding) {
    constexpr std::array codes{"unknown-key", "unknown-type", "missing-reference"};
    return finding.severity == Severity::Warning && has_word(codes, finding.code);
}

/// Whether a remark at the place of a loader's finding is about the same mistake. One place seldom has two, but an
/// object can lack several keys. Both messages for that start with the key.
bool is_same_mistake(const Diagnostic& finding, const Remark& remark) {
    if (remark.code.text() != "missing-key") return true;
    const std::string key = remark.message.substr(0, remark.message.find(' '));
    return finding.message.find(key) != std::string::npos;
}

bool is_about_a_missing_stat(const Diagnostic& finding) {
    const std::string noun = fmt::format("the {} ", info(AssetKind::Stat).noun);
    return finding.code == "missing-reference" && finding.message.find(noun) != std::string::npos;
}

/// Drops the findings of a file past the limit for their severity, and says so.
std::vector<Diagnostic> within_limits(std::vector<Diagnostic> all) {
    std::vector<Diagnostic> kept;
    std::map<std::pair<std::string, Severity>, std::size_t> counts;
    for (Diagnostic& finding : all) {
        const std::size_t count = finding.where.file.empty() ? 0 : ++counts[{finding.where.file, finding.severity}];
        if (count <= limits::findings_per_file)
            kept.push_back(std::move(finding));
        else if (count == limits::findings_per_file + 1)
            kept.push_back({Severity::Note, "limit", limits::of_findings(), finding.where});
    }
    return kept;
}

}  // namespace

Verdicts::Verdicts(const Inventory& inventory, Remarks& remarks) : inventory_(inventory), remarks_(remarks) {
    for (const Document& document : inventory.documents) {
        by_source_[document.source] = &document;
        by_name_[document.source->name] = document.source;
    }
}

Span Verdicts::span_of(const Diagnostic& diagnostic) const {
    const auto named = by_name_.find(diagnostic.where.file);
    if (named == by_name_.end() || diagnostic.where.line == 0) return {};
    const Source& source = *named->second;
    std::uint32_t offset = source.line_starts[diagnostic.where.line - 1];
    for (std::uint32_t column = 1; column < diagnostic.where.column && offset < source.text.size(); ++column) {
        ++offset;
        while (offset < source.text.size() && is_continuation_byte(source.text[offset])) ++offset;
    }
    return {&source, offset, static_cast<std::uint32_t>(diagnostic.offending.size())};
}

void Verdicts::add_loaders(const std::vector<Diagnostic>& findings) {
    for (const Diagnostic& diagnostic : findings) {
        // The links have a wider note of their own.
        if (diagnostic.code == "external-references") continue;
        const Span where = span_of(diagnostic);
        const bool is_whole_token = diagnostic.offending.size() > 1 && diagnostic.offending.starts_with('"') &&
                                    diagnostic.offending.ends_with('"');
        const bool is_certain =
            where.source && diagnostic.code == "game-spelling" && diagnostic.fix.starts_with('"') && is_whole_token;
        const bool is_unreadable = diagnostic.code == "syntax" || diagnostic.code == "encoding";
        findings_.push_back(
            {diagnostic, where, is_certain ? std::optional{diagnostic.fix} : std::nullopt, true, is_unreadable});
        // A key that stands twice may be wrong as well, which is another mistake.
        if (!where.source || diagnostic.code == "duplicate-key") continue;
        loaders_.emplace(Spot{where.source, where.offset}, findings_.size() - 1);
        if (is_disputable(diagnostic)) remarks_.disputed.emplace(where.source, where.offset);
    }
}

bool Verdicts::is_refuted(const Finding& finding) const {
    if (!finding.is_loaders || !finding.where.source || !is_disputable(finding.diagnostic)) return false;
    if (!remarks_.disputed.contains({finding.where.source, finding.where.offset})) return true;
    // Stats are often keys that the vocabulary does not call references, and the loader does not see a list of names.
    const std::string_view quoted = finding.diagnostic.offending;
    return is_about_a_missing_stat(finding.diagnostic) && quoted.size() > 2 &&
           inventory_.find(inventory_.vocabulary.kind("EntityStatType"), quoted.substr(1, quoted.size() - 2));
}

/// For each pack, the allowed version with the fewest complaints. A tie goes to the latest, which is what people run.
std::vector<Version> Verdicts::choose_versions() const {
    constexpr std::size_t weight_of_a_refusal = 100;
    const std::size_t known = inventory_.vocabulary.versions.size();
    std::vector<std::vector<std::size_t>> weights(inventory_.packs.size(), std::vector<std::size_t>(known));
    for (const Remark& remark : remarks_.all)
        for (std::size_t version = 0; version < known && remark.versions != all_versions; ++version)
            if (has_version(remark.versions, version))
                weights[by_source_.at(remark.where.source)->pack][version] += remark.is_fatal ? weight_of_a_refusal : 1;

    std::vector<Version> chosen;
    for (std::size_t pack = 0; pack < weights.size(); ++pack) {
        std::optional<std::size_t> best;
        for (std::size_t version = 0; version < known; ++version)
            if (has_version(inventory_.packs[pack].manifest.versions, version) &&
                (!best || weights[pack][version] <= weights[pack][*best]))
                best = version;
        chosen.push_back(static_cast<Version>(best.value_or(0)));
    }
    return chosen;
}

void Verdicts::add_remark(const Remark& remark, Version version) {
    const Vocabulary& vocabulary = inventory_.vocabulary;
    const Versions known = ~versions_from(static_cast<Version>(vocabulary.versions.size()));
    const Versions allowed = inventory_.packs[by_source_.at(remark.where.source)->pack].manifest.versions & known;
    // What holds only for a version that was guessed is a guess.
    const bool is_sure = (allowed & ~remark.versions) == 0;
    const bool is_fatal = remark.is_fatal && is_sure;
    const std::optional<std::string> mend = remark.is_certain && is_sure ? std::optional{remark.fix} : std::nullopt;

    if (const auto twin = loaders_.find({remark.where.source, remark.where.offset}); twin != loaders_.end()) {
        Finding& finding = findings_[twin->second];
        if (!is_refuted(finding) && is_same_mistake(finding.diagnostic, remark)) {
            finding.is_fatal |= is_fatal;
            if (mend) finding = {finding.diagnostic, remark.where, mend, true, finding.is_fatal};
            if (mend || finding.diagnostic.fix.empty()) finding.diagnostic.fix = remark.fix;
            return;
        }
    }

    std::string message = remark.message;
    if (remark.versions != all_versions) message += fmt::format(" (checked for {})", vocabulary.versions[version]);
    if (remark.may_be_newer && version > vocabulary.complete)
        message += fmt::format(" (unless it is newer than {}, the last version that is known in full)",
                               vocabulary.versions[vocabulary.complete]);
    Diagnostic diagnostic = remark.where.diagnostic(Severity::Warning, remark.code.text(), std::move(message));
    diagnostic.fix = remark.fix;
    findings_.push_back({std::move(diagnostic), remark.where, mend, false, is_fatal});
}

void Verdicts::say_what_the_game_does(Finding& finding) const {
    if (!finding.is_fatal) return;
    const auto document = by_source_.find(finding.where.source);
    const bool is_role = document != by_source_.end() && document->second->kind->loaded_as == AssetKind::Role;
    std::string& message = finding.diagnostic.message;
    message += message.ends_with('?') ? " The" : "; the";
    message +=
        is_role ? " game drops this role, and all that refer to it" : " game refuses this file, and the server stops";
    finding.diagnostic.severity = Severity::Error;
}

std::vector<FixedFile> Verdicts::apply_mends() const {
    std::map<std::string_view, std::map<std::uint32_t, const Finding*>> by_file;
    for (const Finding& finding : findings_)
        if (finding.mend && *finding.mend != finding.where.text())
            by_file[finding.where.source->name].emplace(finding.where.offset, &finding);

    std::vector<FixedFile> files;
    for (const auto& [name, mends] : by_file) {
        const std::string& text = by_name_.at(name)->text;
        FixedFile& file = files.emplace_back(FixedFile{std::string{name}, text});
        std::size_t copied = 0;
        for (const auto& [offset, finding] : mends) {
            if (offset < copied) continue;
            file.after += text.substr(copied, offset - copied) + finding->mend.value_or("");
            copied = offset + finding->where.length;
            file.fixes.push_back(finding->diagnostic);
        }
        file.after += text.substr(copied);
    }
    return files;
}

Review Verdicts::conclude() {
    Review review;
    const std::vector<Version> versions = choose_versions();
    const Versions known = ~versions_from(static_cast<Version>(inventory_.vocabulary.versions.size()));
    for (std::size_t pack = 0; pack < versions.size(); ++pack)
        if (const Inventory::OwnPack& own = inventory_.packs[pack]; !own.base)
            review.report.games.push_back({own.name, inventory_.vocabulary.versions[versions[pack]],
                                           !std::has_single_bit(own.manifest.versions & known)});

    for (const Remark& remark : remarks_.all) {
        const Version version = versions[by_source_.at(remark.where.source)->pack];
        if (!remark.is_hint && has_version(remark.versions, version)) add_remark(remark, version);
    }
    std::erase_if(findings_, [this](const Finding& finding) { return is_refuted(finding); });
    for (Finding& finding : findings_) say_what_the_game_does(finding);
    review.mended = apply_mends();

    Findings all;
    for (Finding& finding : findings_) all.add(std::move(finding.diagnostic));
    review.report.findings = within_limits(all.sorted());
    return review;
}

}  // namespace tickwell::detail
