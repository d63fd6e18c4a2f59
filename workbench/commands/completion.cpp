#include "commands/completion.hpp"

#include <algorithm>
#include <set>

#include "commands/command.hpp"
#include "commands/subjects.hpp"

namespace tickwell::workbench {
namespace {

using Candidates = std::set<std::string>;

/// A subject's path, with each id that fits in the place of its name, or else cut off before that.
std::vector<std::string> paths_for(const Assets& assets, std::string_view path, bool with_ids) {
    const auto name = name_in(path);
    if (!name) return {std::string{path}};
    const std::string before{path.substr(0, path.find(*name))}, rest{path.substr(before.size() + name->size())};
    if (name != "STAT" && (name != "EFFECT" || !with_ids)) return {before};
    std::vector<std::string> paths = assets.ids(name == "STAT" ? AssetKind::Stat : AssetKind::Effect);
    for (std::string& id : paths) id = before + id + rest;
    return paths;
}

void add_subjects(Session& session, std::string_view start, Candidates& found) {
    const Assets assets = session.world().assets();
    for (const SubjectKind& kind : subject_kinds()) {
        if (!kind.pattern.starts_with(who_prefix)) {
            found.emplace(kind.pattern);
            continue;
        }
        // A long path is offered once the word has as many dots, so that the first list stays short.
        const std::string_view path = kind.pattern.substr(who_prefix.size());
        const bool reached = std::ranges::count(path, '.') < std::ranges::count(start, '.');
        if (!reached && path.starts_with("STAT.")) continue;
        const std::vector<std::string> paths = paths_for(assets, path, reached);
        session.cast().for_each(9, [&](const std::string& name, Uuid /*uuid*/) {
            for (const std::string& each : paths) found.insert(name + "." + each);
        });
    }
}

/// For one of the words of a usage line: `STAT`, `on|off`, `[--by`.
void add_for(Session& session, std::string_view pattern, std::string_view start, Candidates& found) {
    static const std::multimap<std::string_view, AssetKind> kinds{{"STAT", AssetKind::Stat},
                                                                  {"EFFECT", AssetKind::Effect},
                                                                  {"ITEM", AssetKind::Item},
                                                                  {"ROLE", AssetKind::Role},
                                                                  {"INTERACTION", AssetKind::RootInteraction},
                                                                  {"INTERACTION", AssetKind::Interaction}};
    if (pattern == "SLOT")
        for (const std::string& word : gear_slot_words()) found.insert(word);
    if (pattern == "BUTTON")
        for (const std::string& word : button_words()) found.insert(word);
    if (!pattern.empty() && (pattern[0] == '-' || std::islower(static_cast<unsigned char>(pattern[0])) != 0))
        found.emplace(pattern);
    if (!session.started()) return;
    const Assets assets = session.world().assets();
    for (auto [kind, end] = kinds.equal_range(pattern); kind != end; ++kind)
        for (const std::string& id : assets.ids(kind->second)) found.insert(id);
    if (pattern == "WHO" || pattern == "NPC" || pattern == "PLAYER" || pattern == "TARGET") {
        for (const auto& [name, group] : session.cast().groups) found.insert(name);
        session.cast().for_each(9, [&](const std::string& name, Uuid /*uuid*/) { found.insert(name); });
    }
    if (pattern == "FLAG") {
        found.insert(flag_names().begin(), flag_names().end());
        found.insert(assets.stand_ins().begin(), assets.stand_ins().end());
        if (start.find('[') != std::string_view::npos)
            found.insert(assets.narrowed_stand_ins().begin(), assets.narrowed_stand_ins().end());
    }
    if (pattern == "SUBJECT") add_subjects(session, start, found);
}

std::vector<std::string_view> split(std::string_view text, std::string_view separators) {
    std::vector<std::string_view> parts;
    for (std::size_t at = 0; (at = text.find_first_not_of(separators, at)) != std::string_view::npos;
         at += parts.back().size())
        parts.push_back(text.substr(at, text.find_first_of(separators, at) - at));
    return parts;
}

/// A usage line says what goes at each position. It may have several forms, divided by ", or ".
void add_arguments(Session& session, std::string_view usage, std::size_t position, std::string_view start,
                   Candidates& found) {
    const std::size_t comma = usage.find(", or ");
    const std::vector<std::string_view> words = split(usage.substr(0, comma), " ");
    const bool takes_any = usage.ends_with("...") || usage.starts_with("time");
    for (std::size_t index = 1; index < words.size(); ++index)
        if (index == position || takes_any || (words[index].starts_with("[--") && start.starts_with('-')))
            for (const std::string_view pattern : split(words[index], "[]|.")) add_for(session, pattern, start, found);
    if (comma != std::string_view::npos) add_arguments(session, usage.substr(comma + 5), position, start, found);
}

}  // namespace

std::vector<std::string> completions(Session& session, std::string_view line, std::string_view start) {
    std::vector<std::string_view> words = split(line, " \t/");
    if (words.size() >= 2 && same_id(words[0], "every")) words.erase(words.begin(), words.begin() + 2);
    Candidates found;
    for (const Command& command : all_commands()) {
        if (words.empty())
            found.emplace(command.name());
        else if (same_id(words[0], command.name()))
            add_arguments(session, command.usage, words.size(), start, found);
    }
    std::erase_if(found, [&](const std::string& word) { return !same_id(word.substr(0, start.size()), start); });
    return {found.begin(), found.end()};
}

}  // namespace tickwell::workbench
