#include "commands/countdown.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "commands/arguments.hpp"

namespace tickwell::workbench {

WrittenDuration::WrittenDuration(const Word& word, const Clock& clock) {
    constexpr std::uint64_t most_ticks = 1'000'000'000;
    const std::size_t cut = word.text.find_last_of("0123456789.") + 1;
    const auto amount = parse_number<double>(std::string_view{word.text}.substr(0, cut));
    const double day = static_cast<double>(clock.settings().day_seconds) + clock.settings().night_seconds;
    const std::initializer_list<std::pair<std::string_view, double>> units{
        {"t", 0}, {"ms", 0.001}, {"s", 1}, {"m", 60}, {"h", 3600}, {"day", day}, {"days", day}};
    const auto unit =
        std::ranges::find_if(units, [&](const auto& known) { return same_id(known.first, word.text.substr(cut)); });
    if (!amount || *amount < 0 || unit == units.end())
        word.refuse(
            "bad-value",
            backquoted(word.text) + " is not a duration: write one such as 90t (ticks), 500ms, 2.5s, 10m, 1h or 7days");
    const bool in_ticks = unit == units.begin();
    if (*amount * (in_ticks ? 1 : unit->second * clock.tick_rate()) > most_ticks)
        word.refuse("limit", fmt::format("a duration may be at most {} ticks", most_ticks));

    exact = from_seconds(in_ticks ? *amount / clock.tick_rate() : *amount * unit->second);
    // Through flicks, so that 0.1 s at 30 ticks a second is 3 ticks and not a hair more.
    const std::int64_t rounded_up =
        (exact.count() * clock.tick_rate() + Duration::period::den - 1) / Duration::period::den;
    ticks = in_ticks ? static_cast<std::uint64_t>(std::ceil(*amount)) : static_cast<std::uint64_t>(rounded_up);
}

void Countdown::adapt_to(const Clock& clock) {
    const std::uint64_t total = WrittenDuration{duration_, clock}.ticks;
    if (total_ > 0) left_ = (left_ * total + total_ - 1) / total_;
    total_ = total;
}

}  // namespace tickwell::workbench
