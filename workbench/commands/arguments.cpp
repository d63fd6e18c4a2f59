#include "commands/arguments.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace tickwell::workbench {

void refuse_number(const Word& word) {
    const bool has_comma = word.text.find(',') != std::string::npos;
    word.refuse("bad-value", fmt::format("{} is not a finite number{}", backquoted(word.text),
                                         has_comma ? ": write a point for decimals, and no commas" : ""));
}

std::uint64_t count_in(const Word& word, std::uint64_t lowest, std::uint64_t highest) {
    const auto value = parse_number<std::uint64_t>(word.text);
    if (value && *value >= lowest && *value <= highest) return *value;
    word.refuse("bad-value",
                fmt::format("{} is not a whole number from {} to {}", backquoted(word.text), lowest, highest));
}

void Arguments::refuse(const Word& at, const std::string& message) const {
    at.refuse("usage", fmt::format("{}; write `{}`", message, usage_));
}

Word Arguments::next(std::string_view what) {
    if (empty()) refuse(all_.back(), fmt::format("{} is missing", what));
    if (rest_.back().text.starts_with("--")) finish();
    Word word = std::move(rest_.back());
    rest_.pop_back();
    return word;
}

Words Arguments::rest() {
    std::ranges::reverse(rest_);
    return std::exchange(rest_, {});
}

bool Arguments::accept(std::string_view keyword) {
    if (empty() || !rest_.back().is(keyword)) return false;
    rest_.pop_back();
    return true;
}

std::size_t Arguments::choice(std::string_view what, const std::vector<std::string>& names) {
    const Word word = next(fmt::format("the {}", what));
    const auto found = std::ranges::find_if(names, [&](const std::string& name) { return word.is(name); });
    if (found == names.end()) word.refuse_unknown(what, names);
    return static_cast<std::size_t>(found - names.begin());
}

bool Arguments::flag(std::string_view name) {
    return std::erase_if(rest_, [&](const Word& word) { return word.is(name); }) > 0;
}

std::optional<Word> Arguments::option(std::string_view name) {
    const auto found = std::ranges::find_if(rest_, [&](const Word& word) { return word.is(name); });
    if (found == rest_.end()) return std::nullopt;
    if (found == rest_.begin()) refuse(*found, fmt::format("{} needs a value", name));
    Word value = found[-1];
    rest_.erase(found - 1, found + 1);
    return value;
}

void Arguments::finish() const {
    if (!empty()) refuse(rest_.back(), fmt::format("{} is not expected here", backquoted(rest_.back().text)));
}

}  // namespace tickwell::workbench
