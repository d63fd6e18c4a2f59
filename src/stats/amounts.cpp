#include "stats/amounts.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "stats/read_conditions.hpp"

namespace tickwell::detail {

namespace {

constexpr std::string_view dropped = "this is dropped";

/// Factors on one max are summed, so it is their sum that must make sense.
void check_factors(Loader& loader, const std::vector<std::pair<float, Span>>& factors, bool of_effect) {
    float sum = 0;
    for (const auto& factor : factors) sum += factor.first;
    // A curse may well quarter a stat, which no item does on purpose.
    if (sum == 0 || sum >= (of_effect ? 0.25F : 0.5F)) return;
    const std::string meant = sum > -1 ? fmt::format("{:g}", 1 + factors[0].first) : "";
    loader.warn(
        factors[0].second, "suspect-multiplier",
        fmt::format(
            "a Multiplicative amount is the factor itself, so on its own this makes the max {:g} times as large{}", sum,
            meant.empty() ? "" : fmt::format("; for {:+g}% write {}", sum * 100, meant)),
        meant);
}

}  // namespace

std::vector<StatAmount> read_amounts(Fields& owner, const Key& key, bool* any_missing) {
    std::vector<StatAmount> amounts;
    owner.entries(key, [&](Fields& by_stat, const Key& name, const Span& where) {
        const float amount = by_stat.number(name);
        if (const auto stat =
                refer_to_stat(owner.loader(), name.name, where, any_missing ? "this always fails" : dropped))
            amounts.push_back({*stat, amount});
        else if (any_missing)
            *any_missing = true;
    });
    std::ranges::stable_sort(amounts, {}, &StatAmount::stat);
    return amounts;
}

std::vector<StatModifier> read_modifiers(Fields& owner, const Key& key, bool of_effect) {
    std::vector<StatModifier> modifiers;
    owner.entries(key, [&](Fields& by_stat, const Key& name, const Span& where) {
        const auto stat = refer_to_stat(owner.loader(), name.name, where, dropped);
        const bool is_attribute = stat && owner.loader().catalogue<StatCatalogue>()[*stat].is_attribute;
        std::vector<std::pair<float, Span>> factors;
        by_stat.objects(name, Keys::Closed, [&](Fields& fields) {
            const StatModifier modifier{
                stat.value_or(StatId{}),
                fields.number({"Amount", "For Multiplicative the factor itself: 1.1 is +10%."}),
                fields.choice(required("CalculationType", "Additive or Multiplicative"), Calculation::Additive,
                              {"Additive", "Multiplicative"}),
                fields.choice({"Target", "The bound that it moves. Max by default."}, Bound::Max, {"Min", "Max"}),
            };
            if (is_attribute && modifier.target == Bound::Min)
                owner.loader().warn(fields.at("Target"), "ignored-value",
                                    "this modifier is ignored, since an attribute's bounds never move");
            else if (stat)
                modifiers.push_back(modifier);
            if (!fields.describing() && !fields.has("Amount"))
                owner.loader().warn(fields.json().span, "suspect-value",
                                    "this modifier has no `Amount`, which counts as 0");
            if (modifier.calculation == Calculation::Multiplicative && modifier.target == Bound::Max)
                factors.emplace_back(modifier.amount, fields.at("Amount"));
        });
        if (!is_attribute) check_factors(owner.loader(), factors, of_effect);
    });
    std::ranges::stable_sort(modifiers, {}, &StatModifier::stat);
    return modifiers;
}

bool read_is_percent(Fields& fields) {
    return fields.choice({"ValueType", "Percent is 0 to 100, of the stat's range."}, false, {"Absolute", "Percent"});
}

}  // namespace tickwell::detail
