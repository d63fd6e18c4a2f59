#include "commands/comparison.hpp"

#include <fmt/format.h>

#include "base/text.hpp"

namespace tickwell::workbench {
namespace {

const std::vector<std::string>& operator_names() {
    static const std::vector<std::string> names{"==", "!=", "<", "<=", ">", ">="};
    return names;
}

Word next_subject(Arguments& arguments) {
    Word word = arguments.next("SUBJECT");
    if (arguments.empty() && word.text.find_first_of("<>=") != std::string::npos)
        word.refuse("usage", "put a space on each side of the operator");
    return word;
}

/// `9:00` as `09:00:00`, or `1-1-8` as `0001-01-08`, by whether `example` is a time or a date.
std::string at_full_width(const Word& wanted, std::string_view example) {
    const bool is_time = example.find(':') != std::string_view::npos;
    std::vector<std::string_view> parts = split(wanted.text, is_time ? ':' : '-');
    if (is_time && parts.size() < 3) parts.resize(3, "0");
    std::vector<unsigned> numbers;
    for (const std::string_view part : parts)
        if (const auto number = parse_number<unsigned>(part);
            number && *number < (numbers.empty() && !is_time ? 10'000U : 60U))
            numbers.push_back(*number);
    if (parts.size() != 3 || numbers.size() != 3)
        wanted.refuse("bad-value", fmt::format("{} is not a {}: write one such as {}", backquoted(wanted.text),
                                               is_time ? "time of day" : "date", example));
    return is_time ? fmt::format("{:02}:{:02}:{:02}", numbers[0], numbers[1], numbers[2])
                   : fmt::format("{:04}-{:02}-{:02}", numbers[0], numbers[1], numbers[2]);
}

}  // namespace

Comparison::Comparison(Session& session, Arguments& arguments)
    : subject_word_(next_subject(arguments)),
      subject_(compile_subject(session, subject_word_)),
      operator_(static_cast<Operator>(arguments.choice("operator", operator_names()))),
      wanted_(arguments.next("VALUE")) {
    if (subject_word_.text.ends_with(".state"))
        for (const std::string_view part : split(wanted_.text, '.')) check_role_word(session, wanted_, part);
}

void Comparison::set_tolerance(const Word& word) {
    tolerance_ = number_in<double>(word);
    if (tolerance_ < 0) word.refuse("bad-value", "a tolerance is 0 or more");
}

std::partial_ordering Comparison::order() const {
    return std::visit(
        [this]<class T>(const T& actual) -> std::partial_ordering {
            if constexpr (std::is_floating_point_v<T>) {
                const auto wanted = static_cast<double>(number_in<T>(wanted_));
                return std::abs(actual - wanted) <= tolerance_.value_or(0) ? std::partial_ordering::equivalent
                                                                           : double{actual} <=> wanted;
            } else {
                if (tolerance_) subject_word_.refuse("usage", "only numbers have a tolerance");
                if constexpr (std::is_same_v<T, Ordered>) {
                    return actual.text <=> at_full_width(wanted_, actual.text);
                } else {
                    if (operator_ > Operator::Unequal)
                        subject_word_.refuse("usage", "this has no order: compare it with == or !=");
                    if (std::is_same_v<T, bool> && !wanted_.is("true") && !wanted_.is("false"))
                        wanted_.refuse_unknown("truth value", {"true", "false"});
                    const std::string text = to_text(actual);
                    const bool same_main = std::is_same_v<T, StateName> && wanted_.is(text.substr(0, text.find('.')));
                    return same_main || wanted_.is(text) ? std::partial_ordering::equivalent
                                                         : std::partial_ordering::unordered;
                }
            }
        },
        subject_());
}

bool Comparison::holds() const {
    const std::partial_ordering found = order();
    const std::array results{std::is_eq(found),   std::is_neq(found), std::is_lt(found),
                             std::is_lteq(found), std::is_gt(found),  std::is_gteq(found)};
    return results.at(static_cast<std::size_t>(operator_));
}

Diagnostic Comparison::failure(std::string_view condition) const {
    const std::string actual = to_text(subject_());
    const auto number = parse_number<double>(actual), wanted = parse_number<double>(wanted_.text);
    const bool just_rounding = operator_ == Operator::Equal && !tolerance_ && condition.empty() && number && wanted &&
                               std::abs(*number - *wanted) < 0.001;
    return subject_word_.diagnostic(
        "expectation", fmt::format("expected {} {} {}{}{}, but it is {}{}", subject_word_.text,
                                   operator_names()[static_cast<std::size_t>(operator_)], wanted_.text,
                                   tolerance_ ? fmt::format(" within {}", *tolerance_) : "", condition, actual,
                                   just_rounding ? "; to allow for rounding, add `within 0.001`" : ""));
}

}  // namespace tickwell::workbench
