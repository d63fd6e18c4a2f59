#include "report/assumed.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <tickwell/contents.hpp>

#include "base/text.hpp"
#include "commands/script.hpp"
#include "commands/why.hpp"

namespace tickwell::workbench {

std::string remedy_text(const Assumption& assumption) {
    switch (assumption.remedy) {
        case Assumption::Remedy::Base:
            return "give the game's Assets.zip, or the pack that has what is missing, as a base (--base)";
        case Assumption::Remedy::Edition2: return "start the scenario with `edition 2`";
        case Assumption::Remedy::StandIn:
            return fmt::format("answer with `flag WHO {} on|off`", as_word(assumption.subject));
        case Assumption::Remedy::None: break;
    }
    return "";
}

namespace {

std::string assumption_line(const Assumption& assumption) {
    const std::string where = assumption.where.file.empty() ? "" : place(assumption.where) + ", ";
    return fmt::format("{} ({}{})", assumption.text, where, counted(assumption.count, "time"));
}

std::vector<std::string> remedies_for(std::span<const Assumption> assumed) {
    std::vector<std::string> remedies;
    for (const Assumption& each : assumed)
        if (std::string remedy = remedy_text(each); !remedy.empty() && std::ranges::count(remedies, remedy) == 0)
            remedies.push_back(std::move(remedy));
    return remedies;
}

}  // namespace

std::string assumed_text(std::span<const Assumption> assumed) {
    if (assumed.empty()) return "";
    std::string text = "\n  Assumed:\n";
    for (const Assumption& each : assumed) text += printable_lines("    " + assumption_line(each));
    const std::vector<std::string> remedies = remedies_for(assumed);
    if (!remedies.empty()) text += "  To assume less:\n";
    for (const std::string& remedy : remedies) text += printable_lines("    " + remedy);
    return text;
}

Document::Part assumed_part(std::span<const Assumption> assumed) {
    Document::Part part{"Assumed"};
    for (const Assumption& each : assumed) part.remarks.push_back(assumption_line(each));
    for (const std::string& remedy : remedies_for(assumed)) part.remarks.push_back("To assume less, " + remedy + ".");
    return part;
}

std::vector<std::string> untimed_steps(const RootOutline& root, std::span<const Assumption> assumed) {
    std::vector<std::string> reached;
    std::ranges::copy_if(root.missing, std::back_inserter(reached), [&](const std::string& id) {
        return std::ranges::any_of(assumed, [&](const Assumption& each) {
            return each.kind == Assumption::Kind::Missing && same_id(each.subject, id);
        });
    });
    return reached;
}

std::vector<Diagnostic> left_out_assets(const Assets& assets) {
    std::vector<Diagnostic> causes;
    for (const AssetName& asset : own_assets(assets))
        if (const Result<std::string> found = assets.find(asset.kind, asset.id); !found)
            causes.push_back(found.error());
    return causes;
}

void write_assumed(JsonWriter& json, std::span<const Assumption> assumed) {
    constexpr std::array kinds{"host", "missing", "stand-in", "field"};
    json.objects("assumed", assumed, [&](const Assumption& each) {
        json.member("kind", kinds.at(static_cast<std::size_t>(each.kind))).member("subject", each.subject);
        json.member("text", each.text).member("file", each.where.file).member("line", each.where.line);
        json.member("count", each.count).member("remedy", remedy_text(each));
    });
}

}  // namespace tickwell::workbench
