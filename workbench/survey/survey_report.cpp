#include "survey/survey_report.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "base/table.hpp"
#include "base/text.hpp"
#include "commands/why.hpp"
#include "report/html.hpp"

namespace tickwell::workbench {

namespace {

std::optional<double> damage_a_second(const Survey::Move& move) {
    return move.damage && move.period ? std::optional{*move.damage / *move.period} : std::nullopt;
}

void write_gaps(JsonWriter& json, const Survey::Gaps& gaps) {
    json.list("gaps", gaps, [&](const Assumption& gap) {
        json.value(gap.where.file.empty() ? gap.text : fmt::format("{} ({})", gap.text, place(gap.where)));
    });
}

void write_moves(JsonWriter& json, std::string_view key, const std::vector<Survey::Move>& moves) {
    json.objects(key, moves, [&](const Survey::Move& move) {
        json.member("owner", move.owner).member("name", move.name).member("blows", move.blows);
        json.member("damage", move.damage).member("period", move.period).member("rate", damage_a_second(move));
        json.member("cost", move.cost).member("does", move.does);
        write_gaps(json, move.gaps);
    });
}

void write_stats(JsonWriter& json, const Survey& found) {
    const std::size_t most = std::clamp<std::size_t>(30'000 / (found.stats.size() + 1), 8, 1024);
    json.objects("stats", found.stats, [&](const Survey::Stat& stat) {
        json.member("id", stat.type.id).member("min", stat.type.min).member("max", stat.type.max);
        json.member("initial", stat.type.initial)
            .member("raisedBy", stat.raised_by)
            .member("attribute", stat.is_attribute);
        json.objects("trials", stat.trials, [&](const Survey::Trial& trial) {
            json.member("goal", trial.goal).member("afterDamage", trial.after_damage);
            json.member("outcome", outcome_text(trial)).member("seconds", trial.seconds);
            write_series(json, "curve", trial.curve, most);
        });
    });
}

void write_items(JsonWriter& json, const Survey& found) {
    json.objects("influences", found.influences, [&](const Survey::Influence& row) {
        json.member("kind", row.kind).member("id", row.id).member("when", row.when);
        json.member("stat", row.stat).member("change", row.change);
        write_gaps(json, row.gaps);
    });
    write_moves(json, "weapons", found.weapons);
    write_moves(json, "uses", found.uses);
    json.objects("armor", found.armor, [&](const Survey::Armor& row) {
        json.member("id", row.id).member("slot", row.slot).member("stats", row.stats);
        json.member("resistances", row.resistances).member("enhancements", row.enhancements);
        write_gaps(json, row.gaps);
    });
    json.list("inert", found.inert).objects("untried", found.untried, [&](const Survey::Untried& row) {
        json.member("id", row.id);
        write_gaps(json, row.gaps);
    });
}

void write_roles(JsonWriter& json, const Survey& found) {
    json.list("templates", found.templates).objects("roles", found.roles, [&](const Survey::Role& role) {
        json.member("id", role.id).member("health", role.health).list("missing", role.missing_files);
    });
    json.objects("changes", found.role_changes, [&](const Survey::RoleChange& row) {
        json.member("from", row.from).member("to", row.to).list("conditions", row.conditions);
        json.member("where", place(row.where));
    });
    write_moves(json, "attacks", found.attacks);
}

std::string subjects_text(const Survey::Gaps& gaps, std::size_t most) {
    std::vector<std::string> subjects;
    for (const Assumption& gap : gaps)
        if (std::ranges::count(subjects, gap.subject) == 0) subjects.push_back(gap.subject);
    return some_of(subjects, most);
}

std::string wholeness(const Survey::Gaps& gaps) {
    return gaps.empty() ? "whole" : "partial: " + subjects_text(gaps, 2);
}

/// Empty if there is only the row of headings.
std::string titled_table(std::string_view title, const std::vector<Row>& rows, std::string_view alignment) {
    return rows.size() > 1 ? fmt::format("{}\n{}\n", title, format_table(rows, alignment)) : "";
}

std::string stats_table(const Survey& found) {
    std::vector<Row> rows{{"stat", "fills in", "after damage", "drains in", "after damage"}};
    for (const Survey::Stat& stat : found.stats) {
        Row& row = rows.emplace_back(Row{stat.type.id});
        for (const Survey::Trial& trial : stat.trials) row.push_back(outcome_text(trial));
        if (stat.is_attribute) row.emplace_back("an attribute");
        if (stat.raised_by > 0) row.push_back(fmt::format("with {} added to its max", stat.raised_by));
    }
    return titled_table("Stats", rows, "<>>>><");
}

/// Words would make a row too wide for a terminal, so they go on lines below it.
std::string moves_table(std::string_view title, const std::vector<Survey::Move>& moves) {
    if (moves.empty()) return "";
    const auto number = [](std::optional<double> value, const char* unit = "") {
        return value ? rounded(*value) + unit : "-";
    };
    std::vector<Row> rows{{"", "", "damage", "every", "a second", "costs", ""}};
    for (const Survey::Move& move : moves)
        rows.push_back({move.owner, move.name, number(move.damage), number(move.period, " s"),
                        number(damage_a_second(move)), move.cost, wholeness(move.gaps)});

    const bool deals_damage =
        std::ranges::any_of(moves, [](const Survey::Move& move) { return move.damage.has_value(); });
    if (!deals_damage)
        for (Row& row : rows) row = {row[0], row[1], row[3], row[5], row[6]};
    const std::string table = format_table(rows, deals_damage ? "<<>>><<" : "<<><<");
    const std::vector<std::string_view> lines = split(table, '\n');
    std::string text = fmt::format("{}\n{}\n", title, lines[0]);
    for (std::size_t index = 0; index < moves.size(); ++index) {
        text += fmt::format("{}\n", lines[index + 1]);
        for (const std::string& words : {moves[index].blows, moves[index].does})
            if (!words.empty()) text += "      " + printable(words) + "\n";
    }
    return text + "\n";
}

std::string armor_table(const Survey& found) {
    std::vector<Row> rows{{"", "slot", "saves", "adds", "stats", ""}};
    for (const Survey::Armor& row : found.armor)
        rows.push_back({row.id, row.slot, row.resistances, row.enhancements, row.stats, wholeness(row.gaps)});
    return titled_table("Armour", rows, "<<<<<<");
}

std::string influences_table(const Survey& found) {
    std::vector<Row> rows{{"", "when", "stat", "change", ""}};
    for (const auto& row : found.influences)
        rows.push_back({row.id, row.when, row.stat, row.change, wholeness(row.gaps)});
    return titled_table("Effects, and items that are held", rows, "<<<<<");
}

std::string untried_lines(const Survey& found) {
    std::map<std::string, std::vector<std::string>> ids_by_cause;
    for (const auto& [id, gaps] : found.untried) ids_by_cause[subjects_text(gaps, 3)].push_back(id);
    std::string text = found.untried.empty() ? "" : "Not run in full, so they may do more than is shown\n";
    for (const auto& [cause, ids] : ids_by_cause)
        text += printable_lines(fmt::format("  for want of {}: {}", cause, fmt::join(ids, ", ")));
    if (!found.inert.empty())
        text += fmt::format("{}Tried in full, and changed no stat\n", text.empty() ? "" : "\n") +
                printable_lines(fmt::format("  {}", fmt::join(found.inert, ", ")));
    return text.empty() ? "" : text + "\n";
}

std::string roles_tables(const Survey& found) {
    std::vector<Row> roles{{"", "Health", ""}}, changes;
    for (const Survey::Role& role : found.roles) {
        const std::string missing = some_of(role.missing_files);
        roles.push_back(
            {role.id, fmt::to_string(role.health), missing.empty() ? "" : "partial: no pack has " + missing});
    }
    changes.reserve(found.role_changes.size());
    for (const auto& row : found.role_changes)
        changes.push_back({row.from, "becomes", row.to, fmt::to_string(fmt::join(row.conditions, "; "))});
    return titled_table("Roles", roles, "<><") + (changes.empty() ? "" : format_table(changes, "<<<<") + '\n');
}

std::string left_out_lines(const Survey& found) {
    std::string text;
    for (const Diagnostic& cause : found.broken) text += printable_lines("  " + cause.message);
    if (!found.templates.empty())
        text += printable_lines(fmt::format("  templates and components, which are tried only within their roles: {}",
                                            fmt::join(found.templates, ", ")));
    return text.empty() ? "" : "Left out\n" + text + "\n";
}

}  // namespace

std::string survey_text(const Survey& found) {
    const std::string text = stats_table(found) + moves_table("Weapons", found.weapons) + armor_table(found) +
                             moves_table("Consumables and spells", found.uses) + influences_table(found) +
                             untried_lines(found) + roles_tables(found) + moves_table("NPCs' attacks", found.attacks) +
                             left_out_lines(found);
    const bool has_gaps = text.find("  partial: ") != std::string::npos || !found.untried.empty();
    const char* legend =
        "A partial row rests on what is named beside it, which is missing or was not performed. The page\n"
        "says how. To fill what is missing, give the game's Assets.zip as a base (--base).\n";
    return has_gaps ? text + legend : text;
}

void write_survey(JsonWriter& json, const Survey& found, const std::string& title) {
    json.member("kind", "pack").member("title", title).list("broken", found.broken);
    write_stats(json, found);
    write_items(json, found);
    write_roles(json, found);
}

std::string survey_page(const Survey& found, const std::string& title) {
    return html_page(title, json_object([&](JsonWriter& json) { write_survey(json, found, title); }));
}

}  // namespace tickwell::workbench
