#include "net/mirror.hpp"

#include "stats/bound_arithmetic.hpp"
#include "stats/stat_table.hpp"

namespace tickwell::detail {

Bounds Mirror::bounds(const StatType& type) const {
    if (given) return *given;
    BoundRule rule{Stacking::Sum};
    for (const auto& [key, modifier] : modifiers) rule.add(modifier.target, modifier.calculation, modifier.amount);
    return rule.bounds(type);
}

void Mirror::replay(const Record& record, const StatType& type) {
    if (record.op == RecordOp::Init) {
        modifiers.clear();
        for (const auto& [key, modifier] : record.modifiers.value_or(std::vector<KeyedModifier>{}))
            modifiers[key] = modifier;
    } else if (record.op == RecordOp::PutModifier || record.op == RecordOp::RemoveModifier) {
        require_sound(record.key && (record.modifier || record.op == RecordOp::RemoveModifier),
                      "a modifier's record is not whole");
        if (record.op == RecordOp::PutModifier)
            modifiers[record.key.value_or("")] = record.modifier.value_or(Modifier{});
        else
            modifiers.erase(record.key.value_or(""));
    }
    const Bounds limits = bounds(type);
    const Operation operation = record.op == RecordOp::Init ? Operation::Set : to_operation(record.op);
    value = limits.clamp(wanted_value(operation, record.value, value, limits, type));
}

}  // namespace tickwell::detail
