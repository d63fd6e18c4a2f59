#include "commands/command.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/table.hpp"
#include "base/text.hpp"
#include "commands/subjects.hpp"

namespace tickwell::workbench {

const Commands& all_commands() {
    static const Commands table = [] {
        Commands all;
        for (const Commands& family :
             {setup_commands(), entity_commands(), stat_commands(), combat_commands(), time_commands(), npc_commands(),
              flow_commands(), why_commands(), save_commands(), travel_commands()})
            all.insert(all.end(), family.begin(), family.end());
        return all;
    }();
    return table;
}

const Command& find_command(const Word& name) {
    for (const Command& command : all_commands())
        if (name.is(command.name())) return command;
    std::vector<std::string> names;
    for (const Command& command : all_commands()) names.emplace_back(command.name());
    name.refuse_unknown("command", names);
}

Action compile(Session& session, const Words& command) {
    const Command& found = find_command(command[0]);
    if (session.remote && (found.kind == Command::Kind::File || found.name() == "wait"))
        command[0].refuse("usage", fmt::format("`{}` cannot be used on a running server", found.name()));
    if (found.kind != Command::Kind::Setup)
        session.world();
    else if (session.started())
        command[0].refuse("usage", fmt::format("`{}` sets the world up, so it comes before every other kind of command",
                                               found.name()));
    Arguments arguments{command, found.usage};
    Action action = found.compile(session, arguments);
    arguments.finish();
    return action;
}

std::string help_text() {
    std::vector<Row> subjects;
    for (const SubjectKind& kind : subject_kinds())
        subjects.push_back({std::string{kind.pattern}, std::string{kind.help}});
    std::string text = "Subjects:\n" + format_table(subjects, "<<") + "Commands:\n";
    for (const Command& command : all_commands()) text += fmt::format("  {}\n      {}\n", command.usage, command.help);
    return text;
}

Action for_all(Session& session, Word who, std::function<void(World&, Entity)> act) {
    return [&session, who = std::move(who), act = std::move(act)] {
        for (const Entity entity : session.cast().all(session.world(), who)) act(session.world(), entity);
    };
}

void NamedStat::look_up() const {
    id_ = name_.take(session_->world().assets().find_stat(name_.text));
    epoch_ = session_->epoch();
}

std::string asset_named(Session& session, AssetKind kind, const Word& name) {
    return name.take(session.world().assets().find(kind, name.text));
}

std::vector<std::string> gear_slot_words() {
    std::vector<std::string> words;
    std::ranges::transform(gear_slot_names, std::back_inserter(words), lower_case);
    return words;
}

const std::vector<std::string>& flag_names() {
    static const std::vector<std::string> names{"sprinting", "gliding",     "charging",
                                                "guarding",  "suffocating", "invulnerable"};
    return names;
}

}  // namespace tickwell::workbench
