#pragma once

#include <bitset>

#include "stats/rule_group.hpp"

namespace tickwell::detail {

/// For each block in which few rules can fire, the rows for which they can.
///
/// A row is armed for a rule if its countdown runs, and the rule's cached conditions hold or rest on an assumption. A
/// sparse block keeps each rule's armed rows sorted by phase, so those that are due are one stretch of the list, and
/// the next stretch says how long the world can be left alone. Only the words that were stirred are looked at again. A
/// block with too many rows or stirs goes back to the dense pass, and tries again after a while.
class ArmedRows {
public:
    /// A rule, with what decides whether its countdowns run.
    struct Entry {
        StatId stat;
        const RuleGroup::CompiledRule* compiled;
        Countdowns* countdowns;
        const Bitset *within_bounds, *worn;
        Countdowns::Pace pace{};
    };

    ArmedRows(const EntityTable& entities, Facts& facts, Stirs& stirs, const ConditionMasks& masks)
        : entities_(entities), facts_(facts), stirs_(stirs), masks_(masks) {}

    /// In the order in which they apply.
    void set_rules(std::span<RuleGroup* const> groups);
    [[nodiscard]] const std::vector<Entry>& rules() const { return rules_; }

    /// After the countdowns' own. Blocks may then be worked on in parallel.
    void begin_tick(bool allowed);
    enum class Mode : std::uint8_t {
        Sparse,
        Dense,
        /// It was sparse until now, so the wheels and flags that the dense pass keeps are out of date.
        DenseAfresh,
    };
    /// Pauses, resumes and arms, if the block is sparse in this tick.
    Mode update(Block block);
    /// Adds a rule's rows that are due to `rows`, in order.
    void list_due(Block block, std::size_t rule, std::vector<std::uint16_t>& rows);
    /// Those of `candidates` for which nobody has answered what a rule assumes.
    [[nodiscard]] Word unanswered(const Doubt& doubt, std::size_t word, Word candidates) const;

    /// How many ticks can pass before an armed row is due. 0 unless every block is sparse.
    [[nodiscard]] std::uint64_t quiet_ticks(Duration dt, std::uint64_t most) const;
    /// After such ticks have been jumped over.
    void skip();
    [[nodiscard]] std::size_t sparse_blocks() const;

private:
    /// A phase, and below it a row of the block.
    using Key = std::uint64_t;
    static constexpr unsigned row_bits = 16;

    struct List {
        std::vector<Key> keys;
        /// Those of the block's words that have a key.
        std::bitset<Block::max_words> words;
        /// Where the last stretch ended, which is where the next one usually starts.
        std::size_t hint = 0;
    };
    struct Lists {
        std::vector<List> by_rule;
        std::size_t total = 0;
        bool is_sparse = false;
        /// The rules or their pace have changed since the last tick.
        bool is_stale = false;
        /// The ticks that it has been sparse for, or has yet to stay dense for; and how long that was the last time.
        std::uint32_t age = 0, wait = 0, patience = 0;
        /// In how many ticks in a row something was stirred.
        std::uint32_t busy_ticks = 0;
    };

    static Key key_of(std::int64_t phase) { return static_cast<Key>(phase) << row_bits; }
    static Key key_of(const Entry& entry, Block block, Slot slot) {
        return key_of(entry.countdowns->phase_of(slot)) | (slot - block.first_slot());
    }
    static void put_off(Lists& lists);
    /// It changes nothing, so that a block which stays dense loses only the time.
    [[nodiscard]] bool is_worth_listing(Block block) const;
    void rebuild(Lists& lists, Block block);
    /// These two return whether the block can stay sparse.
    bool follow_stirs(Lists& lists, Block block);
    bool rearm(Lists& lists, std::size_t rule, Block block, std::size_t word);
    [[nodiscard]] Word running_in(const Entry& entry, std::size_t word) const;
    [[nodiscard]] Word armed_in(const Entry& entry, std::size_t word, Word running) const;

    const EntityTable& entities_;
    Facts& facts_;
    Stirs& stirs_;
    const ConditionMasks& masks_;
    std::vector<Entry> rules_;
    std::vector<Lists> blocks_;
    bool allowed_ = false;
};

}  // namespace tickwell::detail
