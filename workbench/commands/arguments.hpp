#pragma once

#include <fast_float/fast_float.h>

#include <charconv>
#include <cmath>
#include <optional>

#include "commands/script.hpp"

namespace tickwell::workbench {

/// The whole text as a finite number, in any locale.
template <class Number>
std::optional<Number> parse_number(std::string_view text) {
    if (text.starts_with('+') && !text.starts_with("+-")) text.remove_prefix(1);
    Number value{};
    const auto [end, error] = [&] {
        if constexpr (std::is_floating_point_v<Number>)
            return fast_float::from_chars(text.data(), text.data() + text.size(), value);
        else
            return std::from_chars(text.data(), text.data() + text.size(), value);
    }();
    if (error != std::errc{} || end != text.data() + text.size() || !std::isfinite(value)) return std::nullopt;
    return value;
}

[[noreturn]] void refuse_number(const Word& word);

template <class Real>
Real number_in(const Word& word) {
    if (const auto value = parse_number<Real>(word.text)) return *value;
    refuse_number(word);
}

std::uint64_t count_in(const Word& word, std::uint64_t lowest, std::uint64_t highest);

/// Hands out a command's words. What is missing or left over is refused, with the command's usage.
class Arguments {
public:
    Arguments(const Words& command, std::string_view usage)
        : all_(command), rest_(command.rbegin(), command.rend() - 1), usage_(usage) {}

    [[nodiscard]] const Words& command() const { return all_; }
    [[nodiscard]] bool empty() const { return rest_.empty(); }

    Word next(std::string_view what);
    Words rest();
    /// Takes the next word if it is this one.
    bool accept(std::string_view keyword);
    /// The position of the next word among `names`.
    std::size_t choice(std::string_view what, const std::vector<std::string>& names);

    /// These take `--name`, wherever it stands, so ask for them first.
    bool flag(std::string_view name);
    std::optional<Word> option(std::string_view name);

    void finish() const;

private:
    [[noreturn]] void refuse(const Word& at, const std::string& message) const;

    Words all_;
    /// Last word first.
    Words rest_;
    std::string_view usage_;
};

}  // namespace tickwell::workbench
