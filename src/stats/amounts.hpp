// Numbers by stat, as items, effects and interactions all have them.
#pragma once

#include <vector>

#include "pack/fields.hpp"
#include "stats/definitions.hpp"
#include "stats/stat_column.hpp"

namespace tickwell::detail {

struct StatAmount {
    StatId stat;
    float amount;
};

struct StatModifier {
    StatId stat;
    float amount;
    Calculation calculation;
    Bound target;
};

/// `amount` percent of a stat's range.
inline float percent_of(float amount, Bounds bounds) { return saturate(amount * bounds.range()) / 100; }

/// `{stat: number}`, in stat index order. `any_missing` is set if it names a stat that there is not.
std::vector<StatAmount> read_amounts(Fields& owner, const Key& key, bool* any_missing = nullptr);
/// `{stat: [modifier]}`.
std::vector<StatModifier> read_modifiers(Fields& owner, const Key& key, bool of_effect = false);
bool read_is_percent(Fields& fields);

/// Takes out those of a stat that was left out, which is known only once all stats are read. Returns whether there were
/// any.
template <class Amounts>
bool drop_broken_stats(Amounts& amounts, const StatCatalogue& stats) {
    return std::erase_if(amounts, [&](const auto& entry) { return !stats.defined(entry.stat); }) > 0;
}

}  // namespace tickwell::detail
