#include "npc/expression.hpp"

#include <fast_float/fast_float.h>
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <numbers>

#include "core/numbers.hpp"
#include "core/scoped.hpp"
#include "core/text.hpp"
#include "npc/operators.hpp"
#include "pack/limits.hpp"

namespace tickwell::detail {
namespace {

using Pointer = Expression::Pointer;

Pointer constant(Computed value) { return std::make_shared<const Expression>(Expression{std::move(value)}); }

std::vector<Computed> samples_of(const std::vector<Pointer>& operands) {
    std::vector<Computed> samples;
    samples.reserve(operands.size());
    for (const Pointer& operand : operands) samples.push_back(operand->sample);
    return samples;
}

/// `draw_index` is 0 unless the function is random.
Pointer combine(decltype(Expression::apply) apply, std::vector<Pointer> operands, std::uint64_t draw_index) {
    Expression result{apply(samples_of(operands), 0.5), apply, {}, draw_index};
    if (result.sample.type == Json::Type::Number && !std::isfinite(result.sample.number))
        throw ExpressionError{"it divides by 0, or gives a number that is not finite"};
    if (draw_index == 0 && std::ranges::none_of(operands, &Expression::varies))
        return constant(std::move(result.sample));
    for (const Pointer& operand : operands) result.size += operand->size;
    if (result.size > limits::expression_steps)
        throw ExpressionError{fmt::format("a random expression may have at most {} steps", limits::expression_steps)};
    result.operands = std::move(operands);
    return std::make_shared<const Expression>(std::move(result));
}

class ExpressionParser {
public:
    ExpressionParser(std::string_view source, const ExpressionContext& context) : rest_(source), context_(context) {}

    Pointer parse() {
        Pointer result = binary(1);
        if (!skip_spaces().empty()) fail_at("an operator");
        return result;
    }

private:
    std::string_view skip_spaces() {
        return rest_ = rest_.substr(std::min(rest_.size(), rest_.find_first_not_of(" \t\r\n")));
    }

    std::string_view take(std::size_t size) { return std::exchange(rest_, rest_.substr(size)).substr(0, size); }

    bool accept(std::string_view token) { return skip_spaces().starts_with(token) && !take(token.size()).empty(); }

    [[noreturn]] void fail_at(std::string_view wanted) const {
        throw ExpressionError{
            fmt::format("{} is needed {}", wanted, rest_.empty() ? "at its end" : "at " + quote(rest_))};
    }

    Scoped<std::size_t> descend() {
        if (depth_ == limits::nesting)
            throw ExpressionError{fmt::format("it nests more than {} deep", limits::nesting)};
        return {depth_, depth_ + 1};
    }

    Pointer call(std::string_view name, std::vector<Pointer> operands) {
        const std::vector<Computed> samples = samples_of(operands);
        std::vector<std::string> names, types;
        for (const Operator& candidate : operators())
            if (candidate.name == name && accepts(candidate, samples))
                return combine(candidate.apply, std::move(operands), candidate.random ? ++context_.draws : 0);
        for (const Operator& candidate : operators()) names.emplace_back(candidate.name);
        if (std::ranges::find(names, name) == names.end())
            throw ExpressionError{
                fmt::format("there is no function {}{}", quote(name), did_you_mean(nearest_name(name, names)))};
        for (const Computed& sample : std::span{samples}.first(std::min<std::size_t>(samples.size(), 4)))
            types.emplace_back(describe(sample.type));
        throw ExpressionError{fmt::format("{} cannot take {}", quote(name),
                                          types.empty() ? "nothing" : fmt::to_string(fmt::join(types, " and ")))};
    }

    Pointer binary(int loosest) {
        const auto deeper = descend();
        Pointer left = unary();
        while (true) {
            const auto all = operators();
            const auto found = std::ranges::find_if(all, [text = skip_spaces()](const Operator& candidate) {
                return candidate.precedence > 0 && text.starts_with(candidate.name);
            });
            if (found == all.end() || found->precedence < loosest) return left;
            take(found->name.size());
            left = call(found->name, {left, binary(found->precedence + (found->name == "**" ? 0 : 1))});
        }
    }

    Pointer unary() {
        for (const std::string_view sign : {"+", "-", "!", "~"})
            if (accept(sign)) {
                const auto deeper = descend();
                return call(sign, {unary()});
            }
        return primary();
    }

    std::vector<Pointer> items_until(std::string_view end) {
        std::vector<Pointer> items;
        while (!accept(end)) {
            if (!items.empty() && !accept(",")) fail_at("a comma or " + quote(end));
            items.push_back(binary(1));
        }
        return items;
    }

    Pointer primary() {
        if (accept("[")) return list_expression(items_until("]"));
        if (accept("(")) {
            Pointer inner = binary(1);
            if (!accept(")")) fail_at("`)`");
            return inner;
        }
        if (rest_.starts_with('"') || rest_.starts_with('\'')) {
            const std::size_t end = rest_.find(rest_[0], 1);
            if (end == std::string_view::npos) throw ExpressionError{"a quote is never closed"};
            return constant({.type = Json::Type::Text, .text = take(end + 1).substr(1, end - 1)});
        }
        if (rest_.find_first_of("0123456789.") != 0) return named();
        double number = 0;
        const auto [end, error] = fast_float::from_chars(rest_.data(), rest_.data() + rest_.size(), number);
        if (error != std::errc{} || !std::isfinite(number)) fail_at("a finite number");
        take(static_cast<std::size_t>(end - rest_.data()));
        return constant({.number = number});
    }

    Pointer named() {
        const std::string_view name = take(std::min(rest_.size(), rest_.find_first_of(" \t\r\n+-*/%<>=!&|^~()[],'\"")));
        if (name.empty()) fail_at("a value");
        if (accept("(")) return call(name, items_until(")"));
        if (name == "true" || name == "false") return constant({Json::Type::Boolean, name == "true" ? 1.0 : 0.0});
        return name == "PI" ? constant({.number = std::numbers::pi}) : context_.parameter(name);
    }

    std::string_view rest_;
    const ExpressionContext& context_;
    std::size_t depth_ = 0;
};

}  // namespace

Computed Expression::evaluate(std::uint64_t seed) const {
    if (!varies()) return sample;
    std::vector<Computed> values;
    values.reserve(operands.size());
    for (const Pointer& operand : operands) values.push_back(operand->evaluate(seed));
    Computed value = apply(values, unit_interval(random_word(seed, draw_index)));
    return std::isfinite(value.number) ? value : sample;
}

Pointer parse_expression(std::string_view source, const ExpressionContext& context) {
    return ExpressionParser{source, context}.parse();
}

Pointer list_expression(std::vector<Pointer> items) {
    for (const Pointer& item : items)
        if (item->sample.type != items[0]->sample.type || item->sample.type == Json::Type::List)
            throw ExpressionError{"a list's items must all be numbers, all text, or all true or false"};
    const auto gather = [](Expression::Operands values, double /*draw*/) {
        return Computed{.type = Json::Type::List, .items = {values.begin(), values.end()}};
    };
    return combine(gather, std::move(items), 0);
}

}  // namespace tickwell::detail
