#pragma once

#include <optional>
#include <tickwell/options.hpp>
#include <tickwell/stats.hpp>

#include "core/numbers.hpp"
#include "stats/stat_column.hpp"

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

/// What a stat's `Derived` adds, given `value_of(attribute)`.
template <class ValueOf>
float sum_derived(const StatDef& stat, const ValueOf& value_of) {
    float sum = 0;
    for (const Derivation& entry : stat.derived)
        sum = saturate(sum + saturate(entry.amount * value_of(entry.attribute)));
    return sum;
}

/// The rule that turns a stat's modifiers into its bounds, on the server and in a replica alike. The static ones are
/// added in the order of their keys. The custom ones then act on the result, and last of all min gives way to max.
class BoundRule {
public:
    explicit BoundRule(Stacking stacking) : on_min_(stacking), on_max_(stacking) {}

    void add(Bound target, Calculation calculation, float amount) {
        (target == Bound::Min ? on_min_ : on_max_).add(calculation, amount);
    }
    template <class Custom>
    [[nodiscard]] Bounds bounds(Bounds unmodified, const Custom& apply_custom) const {
        Bounds result{on_min_.apply(unmodified.min), on_max_.apply(unmodified.max)};
        apply_custom(result);
        return {std::min(result.min, result.max), result.max};
    }
    [[nodiscard]] Bounds bounds(const StatType& type) const {
        return bounds({type.min, type.max}, [](Bounds& /*as_they_are*/) {});
    }

private:
    AmountSum on_min_, on_max_;
};

}  // namespace tickwell::detail
