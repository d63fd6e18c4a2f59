#pragma once

#include <map>
#include <span>
#include <string>
#include <unordered_map>

#include "core/slot_lists.hpp"
#include "ecs/store_core.hpp"
#include "pack/gameplay_config.hpp"
#include "stats/bound_arithmetic.hpp"
#include "stats/stat_table.hpp"

namespace tickwell::detail {

/// The journal tells of a change in what a stat derives as a modifier with this key. It is not stored.
inline constexpr std::string_view derived_key = "*Derived";

/// Every entity's modifiers, by stat and then key, and the bounds and attributes that they give.
class ModifierTable {
public:
    struct Entry {
        StatId stat{};
        float amount = 0;
        Calculation calculation{};
        Bound target{};
        std::string key;
        /// All of a custom modifier. Most are static, and stay small.
        std::shared_ptr<const Modifier> custom;

        [[nodiscard]] Modifier modifier() const { return custom ? *custom : Modifier{amount, calculation, target}; }
    };

    /// A change to one key. Without a modifier it removes the key.
    struct Edit {
        StatId stat;
        std::string key;
        std::optional<Modifier> modifier;
    };

    ModifierTable(StoreCore& core, StatTable& table, const Setup& setup);

    [[nodiscard]] auto of(Slot slot) const { return entries_.of(slot); }
    [[nodiscard]] const Entry* find(Slot slot, StatId stat, std::string_view key) const;
    /// Throws UsageError for a number that is not finite, or a custom modifier that nobody registered.
    void validate(const Modifier& modifier) const;

    void put(Slot slot, StatId stat, std::string_view key, const Modifier& modifier,
             Predictable predictable = Predictable::None);
    bool remove(Slot slot, StatId stat, std::string_view key, Predictable predictable = Predictable::None);
    /// Makes the edits at these positions and then clamps each stat once, in index order, so that a swap of gear drains
    /// nothing.
    void edit(Slot slot, std::span<const Edit> edits, std::span<const std::size_t> order);

    /// Stores a modifier and leaves the bounds alone.
    void store(Slot slot, StatId stat, std::string_view key, const Modifier& modifier);
    [[nodiscard]] Bounds compute_bounds(Slot slot, StatId stat);
    /// Runs `restore`, in which no change of modifiers moves a bound or is journaled, and then works out the bounds
    /// and clamps. So a value is not lost to a bound that lasted only until the next modifier was back.
    void clamp_once_after(const std::function<void()>& restore);
    /// Inside that: a value that may lie outside the present bounds.
    void put_unsettled(Slot slot, StatId stat, float value);

    void release(Slot slot) {
        entries_.clear(slot);
        if (!indices_.empty()) indices_.erase(slot);
    }

private:
    using Position = SlotLists<Entry>::Position;
    static constexpr Position none = SlotLists<Entry>::none;

    /// Where a key is in an entity's list, or would go.
    struct Place {
        Position previous = none, found = none;
        /// How many entries the search walked past.
        std::size_t walked = 0;
    };
    /// What one stat's modifiers come to.
    struct Total {
        BoundRule rule;
        bool any_custom = false;
    };
    /// Most entities have a handful of modifiers, and walking their list is fastest. One with many gets an index, so
    /// that a key is found without the walk. It also remembers each stat's total. Floats must be summed in key order,
    /// so a total carries on only when a new key comes last, and is otherwise summed again.
    struct Index {
        std::map<std::pair<StatId, std::string>, Position> positions;
        std::map<StatId, Total> totals;
    };

    [[nodiscard]] Place locate(Slot slot, StatId stat, std::string_view key) const;
    [[nodiscard]] Index* index_of(Slot slot);
    void build_index(Slot slot);
    void update_index(Slot slot, Index& index, Position stored, bool is_new);
    /// Of the stat's entries that come after `previous`.
    [[nodiscard]] Total sum_after(Slot slot, StatId stat, Position previous) const;
    [[nodiscard]] const Total& total(Slot slot, StatId stat, Index& index) const;
    bool erase(Slot slot, StatId stat, std::string_view key);
    /// Brings a stat up to date with its modifiers.
    void update(Slot slot, StatId stat);
    void apply_custom(Slot slot, StatId stat, Bounds& bounds);
    void record(Slot slot, StatId stat, std::string_view key, const Modifier* modifier, Predictable predictable);

    // These are in attributes.cpp.
    /// A row that waits to be brought up to date. The least comes first.
    struct Outdated {
        std::uint32_t depth;
        StatId stat;
        Slot slot;

        friend auto operator<=>(const Outdated&, const Outdated&) = default;
    };
    [[nodiscard]] float derived_amount(Slot slot, const StatDef& stat) const;
    [[nodiscard]] float compute_value(Slot slot, const StatDef& attribute);
    void outdate(Slot slot, StatId stat);
    Outdated take_outdated();
    void update_outdated();
    void update_derived_bounds(Slot slot, const StatDef& stat);
    /// Gives the attributes among these rows their values as no change, and replaces them by the rows that they
    /// outdate.
    void settle_attributes(std::vector<std::pair<Slot, StatId>>& rows);

    StoreCore& core_;
    const StatCatalogue& catalogue_;
    StatTable& table_;
    const Registry& registry_;
    Stacking stacking_;
    SlotLists<Entry> entries_;
    std::unordered_map<Slot, Index> indices_;
    std::vector<StatId> edited_stats_;
    /// A heap.
    std::vector<Outdated> outdated_;
    std::vector<std::pair<Slot, StatId>>* unsettled_ = nullptr;
};

}  // namespace tickwell::detail
