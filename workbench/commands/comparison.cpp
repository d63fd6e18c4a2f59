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
                    // So that `time.clock == 12:00` means that minute's start.
                    return actual.text <=> wanted_.text + (wanted_.text.size() == 5 ? ":00" : "");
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
    constexpr std::array tests{std::is_eq, std::is_neq, std::is_lt, std::is_lteq, std::is_gt, std::is_gteq};
    return tests.at(static_cast<std::size_t>(operator_))(order());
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
