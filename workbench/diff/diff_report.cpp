#include "diff/diff_report.hpp"

#include <fmt/format.h>

#include "base/json_writer.hpp"

namespace tickwell::workbench {
namespace {

using Trial = PackDiff::Trial;

std::string asset_text(const AssetName& asset) { return fmt::format("{} {}", noun_for(asset.kind), asset.id); }

std::string rest_text(std::size_t count) { return fmt::format("and {} more, which --json has", count); }

Document::Part assets_part(const PackDiff& diff, std::size_t most_values) {
    Document::Part part{"Assets", {{"asset", "is", "old", "new", "at"}}, "<<<<<"};
    for (const PackDiff::Change& change : diff.changes) {
        const std::string asset = asset_text(change.asset);
        if (change.values.empty()) part.rows.push_back({asset, change.kind, "", "", ""});
        for (const PackDiff::Difference& value :
             std::span{change.values}.first(std::min(most_values, change.values.size())))
            part.rows.push_back({asset, change.kind, value.older.value_or("-"), value.newer.value_or("-"), value.what});
        if (change.values.size() > most_values)
            part.rows.push_back({asset, change.kind, "", "", rest_text(change.values.size() - most_values)});
    }
    return part;
}

Document::Part effects_part(const PackDiff& diff) {
    Document::Part part{"What that does", {{"asset", "figure", "old", "new"}}, "<<<<"};
    for (const auto& [asset, figures, gaps] : diff.effects) {
        for (const PackDiff::Difference& figure : figures)
            part.rows.push_back(
                {asset_text(asset), figure.what, figure.older.value_or("-"), figure.newer.value_or("-")});
        if (!gaps.empty())
            part.remarks.push_back(
                fmt::format("The figures of {} are partial, for want of {}.", asset.id, some_of(gaps)));
    }
    return part;
}

Document::Part untried_part(const PackDiff& diff) {
    Document::Part part{"Changes whose effect is not shown", {{"asset", "why"}}, "<<"};
    for (const PackDiff::Change& change : diff.changes) {
        if (change.trial == Trial::Showed) continue;
        std::string why = "not tried: " + change.remark;
        if (change.trial == Trial::Partial) why = "tried only in part, for want of " + change.remark;
        if (change.trial == Trial::ShowedNothing) why = "tried, and no figure changed";
        part.rows.push_back({asset_text(change.asset), why});
    }
    if (!diff.changes.empty())
        part.remarks = {"A value that bears on no figure, such as an icon or a way of moving, is not tried."};
    return part;
}

Document::Part files_part(const PackDiff& diff, std::size_t most) {
    Document::Part part{"Other files, which are not tried", {{"file", "is"}}, "<<"};
    for (const auto& [path, kind] : std::span{diff.files}.first(std::min(most, diff.files.size())))
        part.rows.push_back({path, kind});
    if (diff.files.size() > most) part.remarks = {rest_text(diff.files.size() - most)};
    return part;
}

std::string summary_of(const PackDiff& diff) {
    std::map<std::string, std::size_t> counts;
    for (const PackDiff::Change& change : diff.changes) ++counts[change.kind];
    std::string text;
    for (const auto& [kind, count] : counts) text += fmt::format("{} {}, ", count, kind);
    return fmt::format("Assets: {}{} the same. Other files: {}.{}", text, diff.unchanged_assets,
                       diff.files.empty() ? "all the same" : fmt::format("{} listed", diff.files.size()),
                       diff.was_stopped ? " The trials were stopped before their end." : "");
}

void write_differences(JsonWriter& json, std::string_view key, std::string_view what,
                       const std::vector<PackDiff::Difference>& all) {
    json.objects(key, all, [&](const PackDiff::Difference& each) {
        json.member(what, each.what).member("old", each.older).member("new", each.newer);
    });
}

}  // namespace

Document diff_document(const PackDiff& diff, std::size_t most_values) {
    return {fmt::format("{} to {}", diff.older, diff.newer),
            summary_of(diff),
            {assets_part(diff, most_values), effects_part(diff), untried_part(diff), files_part(diff, most_values)}};
}

std::string diff_json(const PackDiff& diff) {
    constexpr std::array trials{"showed", "showed-nothing", "partial", "not-tried"};
    return json_object([&](JsonWriter& json) {
        json.member("old", diff.older)
            .member("new", diff.newer)
            .member("unchanged", diff.unchanged_assets)
            .member("stopped", diff.was_stopped);
        json.objects("assets", diff.changes, [&](const PackDiff::Change& change) {
            json.member("kind", noun_for(change.asset.kind))
                .member("id", change.asset.id)
                .member("change", change.kind);
            json.member("trial", trials.at(static_cast<std::size_t>(change.trial))).member("remark", change.remark);
            write_differences(json, "values", "pointer", change.values);
        });
        json.objects("consequences", diff.effects, [&](const PackDiff::Effect& effect) {
            json.member("kind", noun_for(effect.asset.kind)).member("id", effect.asset.id).list("gaps", effect.gaps);
            write_differences(json, "figures", "measure", effect.figures);
        });
        json.objects("files", diff.files,
                     [&](const PackDiff::File& file) { json.member("path", file.path).member("change", file.kind); });
    });
}

}  // namespace tickwell::workbench
