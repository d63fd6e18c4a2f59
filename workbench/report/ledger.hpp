#pragma once

#include <map>
#include <set>
#include <tickwell/explain.hpp>
#include <tickwell/world.hpp>

namespace tickwell::workbench {

/// What chains have done to one entity's stats, from the journal. Regeneration, damage and pulses are not in it.
class Ledger {
public:
    enum class Counting : std::uint8_t {
        /// What the files ask for, so that healing counts at full Health too.
        Asked,
        /// What the bounds let through.
        Taken,
    };
    using Amounts = std::map<StatId, double>;

    /// Give it only the entries that come after this.
    Ledger(const World& world, Entity entity, Counting counting);

    void read(std::span<const JournalEntry> entries);

    /// Each is above 0.
    Amounts spent, gained;

private:
    Entity entity_;
    Counting counting_;
    std::map<StatId, float> values_;
    /// A stat that lies below 0, as StaminaRegenDelay does, is a countdown. Setting it is no cost.
    std::set<StatId> delays_;
};

/// "2.5 Stamina, 10 Mana", with `sign` before each.
std::string amounts_text(const Assets& assets, const Ledger::Amounts& amounts, std::string_view sign = "");
/// Every blow of a root: "12 Physical + 3 Fire, 20 Physical".
std::string blows_text(const RootOutline& root);

}  // namespace tickwell::workbench
