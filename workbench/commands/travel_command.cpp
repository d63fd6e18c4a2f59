#include "base/text.hpp"
#include "commands/command.hpp"

namespace tickwell::workbench {
namespace {

/// The entity that `who` names, or all that are left of its group, each with its own name.
std::vector<std::pair<std::string, Entity>> travellers_named(Session& session, const Word& who) {
    const Cast& cast = session.cast();
    const auto found = cast.groups.find(who.text);
    if (found == cast.groups.end() || !found->second.numbered) return {{who.text, cast.one(session.world(), who)}};

    const Cast::Group& group = found->second;
    std::vector<std::pair<std::string, Entity>> travellers;
    for (std::size_t index = 0; index < group.members.size(); ++index)
        if (const auto entity = session.world().find(group.members[index]))
            travellers.emplace_back(group.name_of(who.text, index), *entity);
    return travellers;
}

Action travel_command(Session& session, Arguments& arguments) {
    const Words& command = arguments.command();
    if (!session.send_away)
        command[0].refuse("usage", "`travel` needs a network of worlds: serve this one with --db and --world");
    const Word who = arguments.next("WHO"), world = arguments.next("WORLD");
    return [=, &session] {
        const auto travellers = travellers_named(session, who);
        if (travellers.empty())
            session.tell(&Listener::declined, command, Diagnostic{Severity::Note, "refused", "none of them is here"});
        // Whatever keeps one from leaving keeps the rest too. An `every` goes on, since that world may yet be served.
        for (const auto& [name, entity] : travellers)
            if (const Result<> sent = session.send_away(entity, name, world.text); !sent)
                return session.tell(&Listener::declined, command, sent.error());
    };
}

}  // namespace

Commands travel_commands() { return {{"travel WHO WORLD", "moves it to another world of a network", travel_command}}; }

}  // namespace tickwell::workbench
