#include <fmt/format.h>

#include <algorithm>

#include "commands/command.hpp"
#include "commands/comparison.hpp"

namespace tickwell::workbench {
namespace {

void report_expectation(Session& session, const Words& command, const std::optional<Diagnostic>& failure) {
    session.tell(&Listener::expected, command, failure ? &*failure : nullptr);
}

Action wait_command(Session& session, Arguments& arguments) {
    if (!arguments.accept("until"))
        return [&session,
                wait = Session::Wait{arguments.command(), {arguments.next("DURATION"), session.world().clock()}}] {
            session.begin_wait(wait);
        };
    const Comparison comparison{session, arguments};
    arguments.choice("keyword `within`, or", {"within"});
    const Word limit = arguments.next("DURATION");
    const Words& command = arguments.command();
    const auto holds = [comparison] { return comparison.holds(); };
    const auto report = [=, &session](bool came_true) {
        report_expectation(session, command,
                           came_true ? std::nullopt : std::optional{comparison.failure(" within " + limit.text)});
    };
    return
        [&session, wait = Session::Wait{command, {limit, session.world().clock()}, holds, report, comparison.drift()}] {
            session.begin_wait(wait);
        };
}

Action every_command(Session& session, Arguments& arguments) {
    const Word period_word = arguments.next("DURATION");
    const Countdown period{period_word, session.world().clock()};
    if (period.total() == 0) period_word.refuse("bad-value", "`every` needs a duration above 0");
    if (arguments.empty()) arguments.next("COMMAND");
    Words command = arguments.rest();
    if (command[0].text.starts_with('/')) command[0].text.erase(0, 1);
    if (find_command(command[0]).kind == Command::Kind::Flow)
        command[0].refuse("usage", "`every` cannot repeat this command");
    return [=, &session, action = compile(session, command)] { session.repeat(period, command, action); };
}

Action stop_command(Session& session, Arguments& /*arguments*/) {
    return [&session] {
        session.stop_repeating();
        World& world = session.world();
        if (world.edition() == 1) return;
        for (const auto& [name, group] : session.cast().groups)
            for (const Uuid member : group.members)
                if (const std::optional<Entity> entity = world.find(member)) world.combat(*entity).stop_attacking();
    };
}

Action expect_command(Session& session, Arguments& arguments) {
    Comparison comparison{session, arguments};
    if (arguments.accept("within")) comparison.set_tolerance(arguments.next("TOLERANCE"));
    return [=, &session, command = arguments.command()] {
        report_expectation(session, command, comparison.holds() ? std::nullopt : std::optional{comparison.failure()});
    };
}

std::vector<std::pair<Word, Subject>> all_subjects(Session& session, Arguments& arguments) {
    std::vector<std::pair<Word, Subject>> subjects;
    while (subjects.empty() || !arguments.empty()) {
        const Word word = arguments.next("SUBJECT");
        subjects.emplace_back(word, compile_subject(session, word));
    }
    return subjects;
}

Action print_command(Session& session, Arguments& arguments) {
    return [&session, subjects = all_subjects(session, arguments)] {
        for (const auto& [word, read] : subjects) {
            const Value value = read();
            session.tell(&Listener::measured, word, value);
            session.tell(&Listener::printed, word.text + " = " + to_text(value));
        }
    };
}

Action watch_command(Session& session, Arguments& arguments) {
    return [&session, subjects = all_subjects(session, arguments)] {
        for (const auto& [word, read] : subjects) {
            read();
            session.tell(&Listener::watched, word);
        }
    };
}

}  // namespace

Commands flow_commands() {
    return {
        {"wait DURATION, or wait until SUBJECT OP VALUE within DURATION", "runs ticks", wait_command,
         Command::Kind::Flow},
        {"every DURATION COMMAND", "repeats a command while time passes", every_command, Command::Kind::Flow},
        {"stop", "cancels every `every` and every `attack`", stop_command},
        {"expect SUBJECT OP VALUE [within TOLERANCE]", "tests a value", expect_command, Command::Kind::Query},
        {"print SUBJECT...", "shows values", print_command, Command::Kind::Query},
        {"watch SUBJECT...", "picks what is plotted", watch_command, Command::Kind::Query},
    };
}

}  // namespace tickwell::workbench
