#include "study/sweep.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <cmath>

#include "base/text.hpp"
#include "commands/arguments.hpp"

namespace tickwell::workbench {
namespace {

[[noreturn]] void refuse_sweep(const std::string& message) { throw Refusal{"usage", "--vary: " + message}; }

double sweep_number(std::string_view text) {
    if (const auto number = parse_number<double>(text)) return *number;
    refuse_sweep(backquoted(text) +
                 " is not a number: write a list such as 1,2,5, or a range such as 1..5 or 0..1:0.25");
}

/// Without a step, a short range of whole numbers goes by ones, and any other in ten steps.
std::vector<double> range_values(std::string_view text) {
    constexpr double most_by_ones = 20, usual_steps = 10, slack = 1e-9;
    const std::size_t dots = text.find(".."), colon = text.find(':', dots);
    const double first = sweep_number(text.substr(0, dots)),
                 last = sweep_number(text.substr(dots + 2, colon - dots - 2));
    const double length = last - first;
    if (length <= 0 || !std::isfinite(length)) refuse_sweep("a range goes from a lower number to a higher one");
    const bool goes_by_ones = first == std::floor(first) && last == std::floor(last) && length <= most_by_ones;
    const double usual_step = goes_by_ones ? 1 : length / usual_steps;
    const double step = colon == std::string_view::npos ? usual_step : sweep_number(text.substr(colon + 1));
    if (step <= 0) refuse_sweep("a range's step is above 0");

    std::vector<double> values;
    while (static_cast<double>(values.size()) <= length / step + slack && values.size() <= Sweep::most_values) {
        // By way of text, so that three steps of 0.1 are 0.3.
        const double value = first + static_cast<double>(values.size()) * step;
        values.push_back(std::abs(value) < step * slack ? 0 : sweep_number(fmt::format("{:.12g}", value)));
    }
    return values;
}

std::vector<double> sweep_values(std::string_view text) {
    std::vector<double> values;
    for (const std::string_view part : split(text, ',')) {
        const std::vector<double> more =
            part.find("..") == std::string_view::npos ? std::vector{sweep_number(part)} : range_values(part);
        values.insert(values.end(), more.begin(), more.end());
        if (values.size() > Sweep::most_values)
            refuse_sweep(fmt::format("a number may take at most {} values", Sweep::most_values));
    }
    if (values.empty()) refuse_sweep("no values follow the `=`");
    return values;
}

/// "root-interaction".
std::string kind_word(AssetKind kind) {
    std::string word = lower_case(noun_for(kind));
    std::ranges::replace(word, ' ', '-');
    return word;
}

std::vector<AssetName> candidates_for(const Assets& assets, std::string_view name) {
    const std::size_t colon = name.find(':');
    const std::string_view id = name.substr(colon + 1);
    std::vector<AssetName> found = assets_called(assets, id);
    if (found.empty()) {
        std::vector<std::string> ids;
        for (AssetName& own : own_assets(assets)) ids.push_back(std::move(own.id));
        const std::string nearest = nearest_name(id, ids);
        refuse_sweep(fmt::format("no pack has an asset called {}{}", backquoted(id),
                                 nearest.empty() ? "" : ": did you mean " + backquoted(nearest) + "?"));
    }
    if (colon == std::string_view::npos) return found;

    const std::string a_kind = kind_word(found[0].kind);
    std::erase_if(found,
                  [&](const AssetName& asset) { return !same_id(kind_word(asset.kind), name.substr(0, colon)); });
    if (found.empty())
        refuse_sweep(
            fmt::format("no {} is called {}; try `{}:`", backquoted(name.substr(0, colon)), backquoted(id), a_kind));
    return found;
}

}  // namespace

Sweep Sweep::parse(const Assets& assets, std::string_view text) {
    const std::size_t slash = text.find('/'), equals = text.rfind('=');
    if (equals == std::string_view::npos || slash > equals)
        refuse_sweep("write ID/POINTER=VALUES, such as Focus/Regenerating/0/Amount=1..5");
    Sweep sweep{{}, std::string{text.substr(slash, equals - slash)}, sweep_values(text.substr(equals + 1))};

    // An item and its root often share an id, and the pointer nearly always tells them apart.
    std::vector<std::string> fitting;
    std::optional<Diagnostic> first_error;
    for (const AssetName& asset : candidates_for(assets, text.substr(0, slash))) {
        if (const Result<Assets> edited = with_number(assets, asset, sweep.pointer, sweep.values[0]); !edited) {
            first_error = first_error.value_or(edited.error());
            continue;
        }
        sweep.asset = asset;
        fitting.push_back(backquoted(kind_word(asset.kind) + ":" + asset.id));
    }
    if (fitting.size() > 1)
        refuse_sweep(fmt::format("several assets have that number: write {}", fmt::join(fitting, " or ")));
    if (fitting.empty() && first_error)
        throw Refusal{first_error->code, "--vary: " + first_error->message, first_error->where};
    return sweep;
}

}  // namespace tickwell::workbench
