// The operators and functions of expressions.
#pragma once

#include "npc/expression.hpp"

namespace tickwell::detail {

struct Operator {
    std::string_view name;
    /// A letter for each operand: `n`umber, `b`oolean, `t`ext, list of text (`T`) or of numbers (`N`).
    std::string_view operands;
    Computed (*apply)(Expression::Operands, double draw);
    /// For one between its operands: higher binds tighter.
    int precedence = 0;
    bool random = false;
};

/// Longer names come before those that they start with.
std::span<const Operator> operators();

bool accepts(const Operator& candidate, Expression::Operands operands);

}  // namespace tickwell::detail
