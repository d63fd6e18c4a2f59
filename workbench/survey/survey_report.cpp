#include "survey/survey_report.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/table.hpp"
#include "report/html.hpp"

namespace tickwell::workbench {

namespace {

std::string survey_json(const Survey& found, const std::string& title) {
    const std::size_t most = std::clamp<std::size_t>(30'000 / (found.stats.size() + 1), 8, 1024);
    return json_object([&](JsonWriter& json) {
        json.member("title", title);
        json.objects("stats", found.stats, [&](const Survey::Stat& stat) {
            json.member("id", stat.type.id)
                .member("min", stat.type.min)
                .member("max", stat.type.max)
                .member("initial", stat.type.initial)
                .member("raisedBy", stat.raised_by);
            json.objects("trials", stat.trials, [&](const Survey::Trial& trial) {
                json.member("goal", trial.goal)
                    .member("afterDamage", trial.after_damage)
                    .member("outcome", outcome_text(trial));
                write_series(json, "curve", trial.curve, most);
            });
        });
        json.objects("influences", found.influences, [&](const Survey::Influence& row) {
            json.member("kind", row.kind)
                .member("id", row.id)
                .member("when", row.when)
                .member("stat", row.stat)
                .member("change", row.change);
        });
        json.objects("roles", found.roles, [&](const Survey::Role& role) {
            json.member("id", role.id).member("missing", role.missing_template).member("health", role.health);
        });
        json.objects("changes", found.role_changes, [&](const Survey::RoleChange& row) {
            json.member("from", row.from).member("to", row.to).member("when", row.when);
        });
    });
}

}  // namespace

std::string survey_text(const Survey& found) {
    std::string out;
    std::vector<Row> stats{{"stat", "fills in", "after damage", "drains in", "after damage"}}, influences, changes;
    for (const Survey::Stat& stat : found.stats) {
        Row& row = stats.emplace_back(Row{stat.type.id});
        for (const Survey::Trial& trial : stat.trials) row.push_back(outcome_text(trial));
        if (stat.raised_by > 0) row.push_back(fmt::format("with {} added to its max", stat.raised_by));
    }
    for (const auto& row : found.influences) influences.push_back({row.id, row.when, row.stat, row.change});
    for (const auto& row : found.role_changes) changes.push_back({row.from, "becomes", row.to});
    if (stats.size() > 1) out.append(format_table(stats, "<>>>><") + '\n');
    if (!influences.empty())
        out.append(format_table(influences, "<<<<") + "  Other items and effects touch no stat.\n\n");
    std::vector<Row> roles;
    roles.reserve(found.roles.size());
    for (const auto& [id, missing, health] : found.roles)
        roles.push_back(
            {id, fmt::format("{} Health", health), missing.empty() ? "" : "partial: no pack has " + missing});
    if (!roles.empty()) out.append(format_table(roles, "<><") + '\n');
    if (!changes.empty()) out.append(format_table(changes, "<<<") + '\n');
    return out;
}

std::string survey_page(const Survey& found, const std::string& title) {
    return html_page(title, "web/pack_report.js", survey_json(found, title));
}

}  // namespace tickwell::workbench
