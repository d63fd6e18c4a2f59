#include <fmt/format.h>

#include <algorithm>

#include "commands/command.hpp"
#include "commands/comparison.hpp"

namespace tickwell::workbench {
namespace {

constexpr std::uint64_t longest_wait = 1'000'000'000;

/// A duration in whole ticks, rounded up.
std::uint64_t ticks_in(const Word& word, const Clock& clock) {
    const std::size_t cut = word.text.find_last_of("0123456789.") + 1;
    const auto amount = parse_number<double>(std::string_view{word.text}.substr(0, cut));
    const double day = static_cast<double>(clock.settings().day_seconds) + clock.settings().night_seconds;
    const std::initializer_list<std::pair<std::string_view, double>> units{
        {"t", 0}, {"ms", 0.001}, {"s", 1}, {"m", 60}, {"h", 3600}, {"day", day}, {"days", day}};
    const auto* unit =
        std::ranges::find_if(units, [&](const auto& known) { return same_id(known.first, word.text.substr(cut)); });
    if (!amount || *amount < 0 || unit == units.end())
        word.refuse(
            "bad-value",
            backquoted(word.text) + " is not a duration: write one such as 90t (ticks), 500ms, 2.5s, 10m, 1h or 7days");
    const bool in_ticks = unit == units.begin();
    if (*amount * (in_ticks ? 1 : unit->second * clock.tick_rate()) > longest_wait)
        word.refuse("limit", fmt::format("a duration may be at most {} ticks", longest_wait));
    if (in_ticks) return static_cast<std::uint64_t>(std::ceil(*amount));
    // Through flicks, so that 0.1 s at 30 ticks a second is 3 ticks and not a hair more.
    const std::int64_t scaled = from_seconds(*amount * unit->second).count() * clock.tick_rate();
    return static_cast<std::uint64_t>((scaled + Duration::period::den - 1) / Duration::period::den);
}

/// Returns whether `done` came true before the time ran out.
template <class Done>
bool run_ticks(Session& session, std::uint64_t ticks, const Done& done) {
    for (std::uint64_t tick = 0; tick < ticks; ++tick) {
        if (done()) return true;
        session.step();
        if (tick % 16 == 0) session.tell(&Listener::waiting, tick, ticks);
    }
    return done();
}

void report_expectation(Session& session, const Words& command, const std::optional<Diagnostic>& failure) {
    session.tell(&Listener::expected, command, failure ? &*failure : nullptr);
}

Action wait_command(Session& session, Arguments& arguments) {
    if (!arguments.accept("until"))
        return [&session, ticks = ticks_in(arguments.next("DURATION"), session.world().clock())] {
            run_ticks(session, ticks, [] { return false; });
        };
    const Comparison comparison{session, arguments};
    arguments.choice("keyword `within`, or", {"within"});
    const Word limit = arguments.next("DURATION");
    return [=, &session, ticks = ticks_in(limit, session.world().clock()), command = arguments.command()] {
        const bool came_true = run_ticks(session, ticks, [&] { return comparison.holds(); });
        report_expectation(session, command,
                           came_true ? std::nullopt : std::optional{comparison.failure(" within " + limit.text)});
    };
}

Action every_command(Session& session, Arguments& arguments) {
    const Word period_word = arguments.next("DURATION");
    const std::uint64_t period = ticks_in(period_word, session.world().clock());
    if (period == 0) period_word.refuse("bad-value", "`every` needs a duration above 0");
    if (arguments.empty()) arguments.next("COMMAND");
    Words command = arguments.rest();
    if (command[0].text.starts_with('/')) command[0].text.erase(0, 1);
    if (find_command(command[0]).kind == Command::Kind::Flow)
        command[0].refuse("usage", "`every` cannot repeat this command");
    return [=, &session, action = compile(session, command)] { session.repeat(period, command, action); };
}

Action stop_command(Session& session, Arguments& /*arguments*/) {
    return [&session] { session.stop_repeating(); };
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
        for (const auto& [word, read] : subjects) session.tell(&Listener::printed, word.text + " = " + to_text(read()));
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
        {"stop", "cancels every `every`", stop_command},
        {"expect SUBJECT OP VALUE [within TOLERANCE]", "tests a value", expect_command},
        {"print SUBJECT...", "shows values", print_command},
        {"watch SUBJECT...", "picks what is plotted", watch_command},
    };
}

}  // namespace tickwell::workbench
