// The language of a role's {"Compute": "..."}.
#pragma once

#include <functional>
#include <memory>
#include <stdexcept>
#include <string>
#include <vector>

#include "pack/json.hpp"

namespace tickwell::detail {

struct Computed {
    Json::Type type = Json::Type::Number;
    /// A truth value is 0 or 1.
    double number = 0;
    std::string_view text{};
    std::vector<Computed> items{};
};

/// A constant, or what is left of an expression once all but its random draws is worked out.
struct Expression {
    using Pointer = std::shared_ptr<const Expression>;
    using Operands = std::span<const Computed>;

    /// The same seed gives the same value, so an NPC's draws need no storage.
    [[nodiscard]] Computed evaluate(std::uint64_t seed) const;
    [[nodiscard]] bool varies() const { return apply != nullptr; }

    /// The value, or one that it may have.
    Computed sample{};
    Computed (*apply)(Operands, double draw) = nullptr;
    std::vector<Pointer> operands{};
    std::uint64_t draw_index = 0;
    /// How many steps evaluating it takes.
    std::size_t size = 1;
};

struct ExpressionError : std::runtime_error {
    using std::runtime_error::runtime_error;
};

struct ExpressionContext {
    /// A parameter's value. It throws ExpressionError if there is none.
    std::function<Expression::Pointer(std::string_view name)> parameter;
    /// Counts the calls of random functions, so that each has its own draw.
    std::uint64_t& draws;
};

/// Throws ExpressionError. Text in the result points into `source`.
Expression::Pointer parse_expression(std::string_view source, const ExpressionContext& context);
/// Throws ExpressionError if the items' types differ.
Expression::Pointer list_expression(std::vector<Expression::Pointer> items);

}  // namespace tickwell::detail
