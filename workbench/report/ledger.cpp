#include "report/ledger.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "base/text.hpp"

namespace tickwell::workbench {

Ledger::Ledger(const World& world, Entity entity, Counting counting) : entity_(entity), counting_(counting) {
    const Assets assets = world.assets();
    for (const StatId stat : assets.stats()) {
        values_[stat] = world.stats(entity).get(stat);
        if (assets.stat(stat).min < 0 && assets.stat(stat).max <= 0) delays_.insert(stat);
    }
}

void Ledger::read(std::span<const JournalEntry> entries) {
    for (const JournalEntry& entry : entries) {
        if (entry.entity != entity_ || delays_.contains(entry.stat)) continue;
        const float before = std::exchange(values_[entry.stat], entry.value);

        // A step's writes are Self's. EntityStatsOnHit is the one other thing that adds and is not predictable.
        const bool adds = entry.operation == Operation::Add;
        const bool is_gain_on_hit = adds && entry.predictable == Predictable::None && entry.operand > 0;
        if (entry.predictable != Predictable::Self && !is_gain_on_hit) continue;

        const double change =
            adds && counting_ == Counting::Asked ? double{entry.operand} : double{entry.value} - before;
        if (change < 0) spent[entry.stat] -= change;
        if (change > 0) gained[entry.stat] += change;
    }
}

std::string amounts_text(const Assets& assets, const Ledger::Amounts& amounts, std::string_view sign) {
    std::vector<std::string> parts;
    for (const auto& [stat, amount] : amounts)
        parts.push_back(fmt::format("{}{} {}", sign, rounded(amount), assets.stat(stat).id));
    return fmt::to_string(fmt::join(parts, ", "));
}

std::string blows_text(const RootOutline& root) {
    std::vector<std::string> blows;
    for (const std::vector<RootOutline::Damage>& blow : root.blows) {
        std::vector<std::string> parts;
        parts.reserve(blow.size());
        for (const auto& [cause, amount] : blow) parts.push_back(fmt::format("{} {}", amount, cause));
        if (!parts.empty()) blows.push_back(fmt::to_string(fmt::join(parts, " + ")));
    }
    return fmt::to_string(fmt::join(blows, ", "));
}

}  // namespace tickwell::workbench
