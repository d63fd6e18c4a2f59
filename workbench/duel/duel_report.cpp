#include "duel/duel_report.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "base/table.hpp"
#include "commands/why.hpp"
#include "report/assumed.hpp"
#include "report/html.hpp"

namespace tickwell::workbench {
namespace {

using Blow = DuelResult::Blow;

struct Stage {
    const char* key;
    const char* label;
    float DamageBreakdown::* amount;
};

constexpr std::array stages{Stage{"afterRoll", "rolled", &DamageBreakdown::after_roll},
                            Stage{"afterPenalty", "broken", &DamageBreakdown::after_penalty},
                            Stage{"afterEnhancement", "enhanced", &DamageBreakdown::after_enhancement},
                            Stage{"afterBlock", "blocked down to", &DamageBreakdown::after_block},
                            Stage{"afterResistance", "resisted down to", &DamageBreakdown::after_resistance},
                            Stage{"afterSequence", "as a later hit", &DamageBreakdown::after_sequence}};

/// Only the stages that changed the amount.
std::string breakdown_text(const Blow& blow) {
    std::string text =
        fmt::format("{} {}{}", rounded(blow.breakdown.base), blow.cause, blow.by_effect ? " of an effect" : "");
    float amount = blow.breakdown.base;
    for (const Stage& stage : stages)
        if (std::exchange(amount, blow.breakdown.*stage.amount) != blow.breakdown.*stage.amount)
            text += fmt::format(", {} {}", stage.label, rounded(amount));
    return text;
}

std::optional<double> damage_a_second(const DuelResult& duel) {
    if (!duel.is_timed() || duel.seconds <= 0) return std::nullopt;
    return static_cast<double>(duel.dealt) / duel.seconds;
}

std::string verdict(const DuelResult& duel) {
    if (duel.not_fought) return "Not fought: " + duel.not_fought->message + ".";
    const std::string effort =
        fmt::format("{} {} and {}", duel.presses, duel.presses == 1 ? "press" : "presses", counted(duel.hits, "hit"));
    const std::string when = duel.is_timed() ? fmt::format(" at {} s,", rounded(duel.seconds)) : "";
    const std::string left = fmt::format("{} of {} Health", rounded(duel.foe_health_left), rounded(duel.foe_health));
    if (duel.ending == "killed") return fmt::format("Killed{} with {}.", when, effort);
    if (duel.ending == "lost")
        return fmt::format("The hero was killed{} after {}. The foe has {}.", when, effort, left);
    if (duel.ending == "left") return fmt::format("The foe despawned{} after {}.", when, effort);
    if (!duel.is_timed()) return fmt::format("Not killed in {}. The foe has {}.", effort, left);
    return fmt::format("Not killed within {}, in {}. The foe has {}.", duration_text(duel.seconds), effort, left);
}

std::string untimed_note(const DuelResult& duel) {
    return fmt::format(
        "No time is given, since no pack has {}. They may take time, or deal damage too: try a base (--base).",
        fmt::join(duel.untimed_steps, ", "));
}

std::vector<Row> blow_rows(const DuelResult& duel) {
    std::vector<Row> rows{{duel.is_timed() ? "at" : "", "from its base amount", "takes", "Health"}};
    for (const Blow& blow : duel.blows)
        rows.push_back({duel.is_timed() ? rounded(blow.seconds) + " s" : "", breakdown_text(blow), rounded(blow.amount),
                        rounded(blow.health_left)});
    return rows;
}

std::string later_blows(const DuelResult& duel) {
    return fmt::format("and {}, which are only counted", counted(duel.blows_left_out, "later hit"));
}

std::string blow_table(const DuelResult& duel) {
    constexpr std::ptrdiff_t first_rows = 20, last_rows = 10;
    std::vector<Row> rows = blow_rows(duel);
    if (const std::ptrdiff_t between = std::ssize(duel.blows) - first_rows - last_rows; between > 1) {
        const auto gap = rows.erase(rows.begin() + 1 + first_rows, rows.end() - last_rows);
        rows.insert(gap, {"", fmt::format("({} more, which --json lists)", between), "", ""});
    }
    return format_table(rows, "><>>") + (duel.blows_left_out > 0 ? "  " + later_blows(duel) + "\n" : "");
}

std::string totals(const DuelResult& duel) {
    std::string dealt = fmt::format("  Dealt {}", duel.dealt);
    if (const auto rate = damage_a_second(duel)) dealt += fmt::format(", or {} a second", rounded(*rate));
    if (duel.dealt_by_own_effects > 0)
        dealt += fmt::format("; {} of it by effects", rounded(duel.dealt_by_own_effects));
    if (const double others = duel.dealt_by_effects - duel.dealt_by_own_effects; others > 0)
        dealt += fmt::format("; effects that are not the hero's dealt {} more", rounded(others));

    std::vector<std::string> costs;
    costs.reserve(duel.spent.size());
    for (const auto& [stat, amount] : duel.spent) costs.push_back(rounded(amount) + " " + stat);
    const char* nothing = duel.recording.assumed.empty() ? "nothing" : "nothing in what was run";
    const std::string spent = costs.empty() ? nothing : fmt::to_string(fmt::join(costs, ", "));
    const std::string taken = duel.taken > 0 ? fmt::format("\n  The hero took {}.", rounded(duel.taken)) : "";
    return printable_lines(fmt::format("{}.\n  Spent {}.{}", dealt, spent, taken));
}

/// What the item's own files say, for a duel that could not tell.
std::vector<Row> written_rows(const ItemExplanation& item) {
    std::vector<Row> rows;
    for (const RootOutline& var : item.vars)
        if (const std::string blows = blows_text(var); !blows.empty())
            rows.push_back({var.name, blows, place(var.where)});
    return rows;
}

std::string written_damage(const ItemExplanation& item) {
    const std::vector<Row> rows = written_rows(item);
    return rows.empty() ? "" : "\n  Its InteractionVars give this damage:\n" + format_table(rows, "<<<");
}

std::string duel_title(const DuelResult& duel) {
    return fmt::format("{} ({}) against {}", duel.weapon, duel.button, duel.foe);
}

std::vector<std::string> lines_of(std::string_view text) {
    const std::vector<std::string_view> lines = split(text, '\n');
    return {lines.begin(), lines.end()};
}

std::optional<double> if_known(bool is_known, double value) { return is_known ? std::optional{value} : std::nullopt; }

}  // namespace

std::string duel_text(const DuelResult& duel, Palette palette) {
    std::string text =
        fmt::format("{}\n\n", palette.styled(Style::Bold, duel_title(duel))) + printable_lines("  " + verdict(duel));
    if (!duel.untimed_steps.empty()) text += printable_lines("  " + untimed_note(duel));
    if (!duel.blows.empty()) text += "\n" + blow_table(duel);
    if (!duel.not_fought) text += "\n" + totals(duel);
    if (!duel.fruitless_press.empty())
        text += "\n  No press hit. The last went:\n" + printable_lines(duel.fruitless_press);
    if (!duel.is_timed()) text += written_damage(duel.item);
    return text + assumed_text(duel.recording.assumed);
}

Document duel_document(const DuelResult& duel) {
    Document document{duel_title(duel), verdict(duel)};
    if (!duel.untimed_steps.empty()) document.summary += " " + untimed_note(duel) + " The charts give them none.";
    if (!duel.not_fought) {
        Document::Part& hits =
            document.parts.emplace_back(Document::Part{"Hits", blow_rows(duel), "><>>", lines_of(totals(duel))});
        if (duel.blows_left_out > 0) hits.remarks.insert(hits.remarks.begin(), later_blows(duel));
    }
    document.parts.push_back({.title = "No press hit. The last went", .remarks = lines_of(duel.fruitless_press)});
    if (!duel.is_timed()) {
        std::vector<Row> rows = written_rows(duel.item);
        rows.insert(rows.begin(), {"var", "damage", "where"});
        document.parts.push_back({"The damage in its InteractionVars", rows, "<<<"});
    }
    document.parts.push_back(assumed_part(duel.recording.assumed));
    return document;
}

std::string duel_json(const DuelResult& duel) {
    return json_object([&](JsonWriter& json) {
        const bool killed = duel.ending == "killed";
        json.member("killed", killed).member("hits", duel.hits).member("presses", duel.presses);
        json.member("seconds", if_known(killed && duel.is_timed(), duel.seconds));
        json.member("dealt", duel.dealt).member("spent", [&] {
            for (const auto& [stat, amount] : duel.spent) json.member(stat, static_cast<float>(amount));
        });
        write_assumed(json, duel.recording.assumed);

        json.member("ending", duel.not_fought ? "not-fought" : duel.ending).member("verdict", verdict(duel));
        json.member("perSecond", damage_a_second(duel));
        json.member("dealtByEffects", duel.dealt_by_effects).member("taken", duel.taken);
        json.objects("blows", duel.blows, [&](const Blow& blow) {
            json.member("seconds", if_known(duel.is_timed(), blow.seconds));
            json.member("cause", blow.cause).member("byEffect", blow.by_effect).member("base", blow.breakdown.base);
            for (const Stage& stage : stages) json.member(stage.key, blow.breakdown.*stage.amount);
            json.member("amount", blow.amount).member("health", blow.health_left);
        });
        json.member("blowsLeftOut", duel.blows_left_out).objects("vars", duel.item.vars, [&](const RootOutline& var) {
            json.member("name", var.name).member("damage", blows_text(var));
        });
    });
}

std::string duel_page(const DuelResult& duel) {
    Recording recording = duel.recording;
    recording.notes.insert(recording.notes.begin(), verdict(duel));
    if (!duel.untimed_steps.empty()) recording.notes.push_back(untimed_note(duel) + " The charts give them none.");
    return run_report({&recording, 1}, {}, "");
}

}  // namespace tickwell::workbench
