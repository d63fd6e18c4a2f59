#pragma once

#include <span>
#include <string>

#include "core/slot_lists.hpp"
#include "ecs/store_core.hpp"
#include "pack/gameplay_config.hpp"
#include "stats/stat_table.hpp"

namespace tickwell::detail {

/// Every entity's modifiers, by stat and then key, and the bounds that they give.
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
    /// Makes all the edits and then clamps each stat once, in index order, so that a swap of gear drains nothing.
    void edit(Slot slot, std::span<const Edit> edits);

    /// Stores a modifier and leaves the bounds alone.
    void store(Slot slot, StatId stat, std::string_view key, const Modifier& modifier);
    [[nodiscard]] Bounds compute_bounds(Slot slot, StatId stat);
    /// Runs `restore`, in which no change of modifiers moves a bound or is journaled, and then works out the bounds
    /// and clamps. So a value is not lost to a bound that lasted only until the next modifier was back.
    void clamp_once_after(const std::function<void()>& restore);
    /// Inside that: a value that may lie outside the present bounds.
    void put_unsettled(Slot slot, StatId stat, float value);

    void release(Slot slot) { entries_.clear(slot); }

private:
    bool erase(Slot slot, StatId stat, std::string_view key);
    void update_bounds(Slot slot, StatId stat);
    void apply_custom(Slot slot, StatId stat, Bounds& bounds);
    void record(Slot slot, StatId stat, std::string_view key, const Modifier* modifier, Predictable predictable);

    StoreCore& core_;
    StatTable& table_;
    const Registry& registry_;
    Stacking stacking_;
    SlotLists<Entry> entries_;
    std::vector<StatId> edited_stats_;
    std::vector<std::pair<Slot, StatId>>* unsettled_ = nullptr;
};

}  // namespace tickwell::detail
