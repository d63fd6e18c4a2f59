#pragma once

#include <optional>
#include <tickwell/options.hpp>
#include <tickwell/stats.hpp>

#include "core/numbers.hpp"

namespace tickwell::detail {

/// Combines static modifiers' amounts, in the order given, as bounds, armour and effects all do.
class AmountSum {
public:
    explicit AmountSum(Stacking stacking) : stacking_(stacking) {}

    void add(Calculation calculation, float amount) {
        if (calculation == Calculation::Additive)
            sum_ = saturate(sum_.value_or(0) + amount);
        else
            factor_ =
                saturate(stacking_ == Stacking::Sum ? factor_.value_or(0) + amount : factor_.value_or(1) * amount);
    }
    /// Empty if there was no amount of that kind.
    [[nodiscard]] std::optional<float> total(Calculation calculation) const {
        return calculation == Calculation::Additive ? sum_ : factor_;
    }
    [[nodiscard]] float apply(float base) const {
        return positive_zero(saturate(saturate(base + sum_.value_or(0)) * factor_.value_or(1)));
    }

private:
    Stacking stacking_;
    std::optional<float> sum_, factor_;
};

}  // namespace tickwell::detail
