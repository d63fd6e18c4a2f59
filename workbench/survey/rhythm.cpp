#include <fmt/format.h>
#include <fmt/ranges.h>

#include "base/text.hpp"
#include "report/ledger.hpp"
#include "survey/trials.hpp"

namespace tickwell::workbench {
namespace {

/// The length of the shortest cycle that the later half of the beats repeats. The earlier half may still be spending
/// charges that were saved up.
std::optional<std::size_t> cycle_length(std::span<const Beat> beats) {
    const std::size_t half = beats.size() / 2;
    for (std::size_t length = 1; length <= half; ++length)
        if (std::ranges::equal(beats.last(half), beats.first(beats.size() - length).last(half))) return length;
    return std::nullopt;
}

/// One turn of the cycle, starting where a combo's first press would. All the beats, if there is none.
std::span<const Beat> one_turn(std::span<const Beat> beats) {
    const std::optional<std::size_t> length = cycle_length(beats);
    if (!length) return beats;
    const std::size_t whole_turns = beats.size() / *length;
    return beats.subspan((whole_turns - 1) * *length, *length);
}

std::string damage_text(const Beat& beat) {
    std::vector<std::string> parts;
    parts.reserve(beat.damage.size());
    for (const auto& [cause, amount] : beat.damage) parts.push_back(rounded(amount) + " " + cause);
    return parts.empty() ? "0" : fmt::to_string(fmt::join(parts, " + "));
}

}  // namespace

void describe_rhythm(const Assets& assets, std::span<const Beat> beats, Survey::Move& move) {
    if (beats.empty()) return;
    const std::span<const Beat> turn = one_turn(beats);
    const auto count = static_cast<double>(turn.size());
    double damage = 0;
    Duration length{};
    Ledger::Amounts cost;
    std::vector<std::string> blows;
    for (const Beat& beat : turn) {
        for (const auto& [cause, amount] : beat.damage) damage += amount;
        for (const auto& [stat, amount] : beat.cost) cost[stat] += amount / count;
        length += beat.length;
        blows.push_back(damage_text(beat));
    }
    move.cost = amounts_text(assets, cost);
    if (length > Duration{}) move.period = to_seconds(length) / count;
    if (std::ranges::all_of(turn, [](const Beat& beat) { return beat.damage.empty(); })) return;

    move.damage = damage / count;
    const bool are_alike = std::ranges::count(blows, blows[0]) == std::ssize(blows);
    if (are_alike)
        move.blows = blows[0];
    else if (cycle_length(beats))
        move.blows = fmt::to_string(fmt::join(blows, ", "));
    else
        move.blows = fmt::format("it varies; this is the mean of {}", beats.size());
}

}  // namespace tickwell::workbench
