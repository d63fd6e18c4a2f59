#pragma once

#include "core/slot_lists.hpp"
#include "interactions/program.hpp"

namespace tickwell::detail {

/// Where each entity stands in each Chaining.
struct Combos {
    struct Combo {
        PlaceKey key = 0;
        /// The entry that its last visit ran.
        std::uint32_t entry = 0;
        Duration last_visit{};
    };

    /// Returns the entry to run, which is below `entries`.
    std::uint32_t visit(Slot slot, PlaceKey key, std::size_t entries, Duration allowance, Duration moment) {
        Combo* combo = of_entity.find(slot, [&](const Combo& other) { return other.key == key; });
        const bool is_late = combo && allowance > Duration{} && moment - combo->last_visit > allowance;
        const bool goes_on = combo && !is_late && std::size_t{combo->entry} + 1 < entries;
        const std::uint32_t entry = goes_on ? combo->entry + 1 : 0;
        (combo ? *combo : of_entity.append(slot)) = {key, entry, moment};
        return entry;
    }

    SlotLists<Combo> of_entity;
};

}  // namespace tickwell::detail
