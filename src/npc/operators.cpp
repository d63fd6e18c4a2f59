#include "npc/operators.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

namespace tickwell::detail {
namespace {

using Operands = Expression::Operands;

Computed computed(double number) { return {Json::Type::Number, number}; }
Computed computed(bool truth) { return {Json::Type::Boolean, truth ? 1.0 : 0.0}; }

/// As Java casts a double to an int.
std::int32_t whole(double number) {
    using Limits = std::numeric_limits<std::int32_t>;
    return std::isnan(number) ? 0 : static_cast<std::int32_t>(std::clamp<double>(number, Limits::min(), Limits::max()));
}

template <class Function>
Computed on_numbers(Operands x, double /*draw*/) {
    return computed(Function{}(x[0].number, x[1].number));
}

template <class Function>
Computed on_bits(Operands x, double /*draw*/) {
    return computed(static_cast<double>(Function{}(whole(x[0].number), whole(x[1].number))));
}

Computed is_empty(Operands x, double /*draw*/) { return computed(x[0].text.empty() && x[0].items.empty()); }

}  // namespace

std::span<const Operator> operators() {
    static const std::vector<Operator> all{
        {"**", "nn", [](Operands x, double) { return computed(std::pow(x[0].number, x[1].number)); }, 10},
        {"*", "nn", on_numbers<std::multiplies<>>, 9},
        {"/", "nn", on_numbers<std::divides<>>, 9},
        {"%", "nn", [](Operands x, double) { return computed(std::fmod(x[0].number, x[1].number)); }, 9},
        {"+", "nn", on_numbers<std::plus<>>, 8},
        {"-", "nn", on_numbers<std::minus<>>, 8},
        {"<=", "nn", on_numbers<std::less_equal<>>, 7},
        {">=", "nn", on_numbers<std::greater_equal<>>, 7},
        {"<", "nn", on_numbers<std::less<>>, 7},
        {">", "nn", on_numbers<std::greater<>>, 7},
        {"==", "nn", on_numbers<std::equal_to<>>, 6},
        {"==", "bb", on_numbers<std::equal_to<>>, 6},
        {"!=", "nn", on_numbers<std::not_equal_to<>>, 6},
        {"!=", "bb", on_numbers<std::not_equal_to<>>, 6},
        {"&&", "bb", [](Operands x, double) { return computed(x[0].number != 0 && x[1].number != 0); }, 2},
        {"||", "bb", [](Operands x, double) { return computed(x[0].number != 0 || x[1].number != 0); }, 1},
        {"&", "nn", on_bits<std::bit_and<>>, 5},
        {"^", "nn", on_bits<std::bit_xor<>>, 4},
        {"|", "nn", on_bits<std::bit_or<>>, 3},
        {"+", "n", [](Operands x, double) { return x[0]; }},
        {"-", "n", [](Operands x, double) { return computed(-x[0].number); }},
        {"!", "b", [](Operands x, double) { return computed(x[0].number == 0); }},
        {"~", "n", [](Operands x, double) { return computed(-1.0 - whole(x[0].number)); }},
        {"min", "nn", [](Operands x, double) { return computed(std::min(x[0].number, x[1].number)); }},
        {"max", "nn", [](Operands x, double) { return computed(std::max(x[0].number, x[1].number)); }},
        {"isEmpty", "t", is_empty},
        {"isEmptyStringArray", "T", is_empty},
        {"isEmptyNumberArray", "N", is_empty},
        {"makeRange", "n",
         [](Operands x, double) { return Computed{.type = Json::Type::List, .items = {x[0], x[0]}}; }},
        {"random", "", [](Operands, double draw) { return computed(draw); }, 0, true},
        {"randomInRange", "nn",
         [](Operands x, double draw) { return computed(x[0].number + draw * (x[1].number - x[0].number)); }, 0, true},
    };
    return all;
}

bool accepts(const Operator& candidate, Operands operands) {
    return std::ranges::equal(candidate.operands, operands, [](char wanted, const Computed& value) {
        if (wanted == 'T' || wanted == 'N')
            return value.type == Json::Type::List &&
                   (value.items.empty() ||
                    value.items[0].type == (wanted == 'T' ? Json::Type::Text : Json::Type::Number));
        if (wanted == 't') return value.type == Json::Type::Text;
        return value.type == (wanted == 'n' ? Json::Type::Number : Json::Type::Boolean);
    });
}

}  // namespace tickwell::detail
