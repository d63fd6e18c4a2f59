#include <fmt/format.h>
#include <fmt/ranges.h>

#include "commands/command.hpp"
#include "commands/subjects.hpp"

namespace tickwell::workbench {
namespace {

std::string describe_time(const Clock& clock) {
    constexpr std::array weekdays{"Sunday", "Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday"};
    const Instant time = clock.time();
    return fmt::format("{} ({}), {}, day {} of the year, moon phase {} of {}", to_string(time),
                       clock.paused() ? "paused" : "running",
                       weekdays.at(std::chrono::weekday{time.date()}.c_encoding()), time.day_of_year(),
                       clock.moon_phase() + 1, clock.settings().moon_phases);
}

/// From 0 to 1.
double day_progress_in(const Word& word) {
    const std::vector<std::string> names{"dawn", "day", "morning", "midday", "noon", "dusk", "night", "midnight"};
    constexpr std::array moments{0.2, 0.2, 0.2, 0.5, 0.5, 0.8, 0.8, 0.0};
    for (std::size_t index = 0; index < names.size(); ++index)
        if (word.is(names[index])) return moments.at(index);
    const std::string_view text = word.text;
    if (const std::size_t colon = text.find(':'); colon != std::string_view::npos) {
        const auto hour = parse_number<std::uint8_t>(text.substr(0, colon)),
                   minute = parse_number<std::uint8_t>(text.substr(colon + 1));
        if (hour && minute && text.size() == colon + 3 && *minute < 60 && *hour * 60 + *minute <= 1440)
            return (*hour * 60 + *minute) / 1440.0;
    } else if (const auto hours = parse_number<double>(text); hours && *hours >= 0 && *hours <= 24) {
        return *hours / 24;
    }
    word.refuse("bad-value",
                fmt::format("{} is not a time of day: write an hour from 0 to 24, HH:MM, or one of {}",
                            backquoted(text), fmt::join(names, ", ")),
                nearest_name(text, names));
}

Action time_command(Session& session, Arguments& arguments) {
    const auto clock = [&session] { return session.world().clock(); };
    if (arguments.empty()) return [=, &session] { session.tell(&Listener::said, describe_time(clock())); };
    if (arguments.accept("pause") || arguments.accept("stop")) return [=] { clock().set_paused(!clock().paused()); };
    if (arguments.accept("dilation")) {
        const Word word = arguments.next("X");
        return [=, dilation = number_in<double>(word)] { word.take(clock().set_dilation(dilation)); };
    }
    arguments.accept("set");
    const Word word = arguments.next("the time");
    return [=, progress = day_progress_in(word)] { word.take(clock().set_day_time(progress)); };
}

}  // namespace

Commands time_commands() {
    return {
        {"time [[set] H|HH:MM|dawn|midday|dusk|midnight | pause | dilation X]", "shows or sets the world clock",
         time_command},
        {"daytime ...", "the same as `time`", time_command},
    };
}

}  // namespace tickwell::workbench
