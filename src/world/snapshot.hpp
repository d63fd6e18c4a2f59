// A save's sections that are no module's, and the passes over all of them.
#pragma once

#include <tickwell/options.hpp>

#include "ecs/store_core.hpp"
#include "save/archive.hpp"
#include "save/container.hpp"

namespace tickwell::detail {

/// The options that are part of a world's state.
struct SavedOptions {
    std::uint32_t tick_rate = 30;
    std::string config;
    Stacking stacking{};
    std::vector<std::string> stat_order;

    void fields(auto& io) { io(tick_rate, config, UpTo{stacking, Stacking::Product}, stat_order); }
};

/// A save that has been found whole and sound.
struct CheckedSave {
    Container container;
    SavedOptions options{};
    /// A world's table. For one entity, a table of its own.
    EntityTable entities{0};
    /// Live and unloaded.
    std::vector<Slot> slots{};
    std::uint64_t packs = 0;
};

/// All but the frame's end. With a slot it is that entity's save, and without it the world's.
ContainerWriter write_sections(StoreCore& core, std::optional<Slot> only = {});
Bytes finish_save(StoreCore& core, ContainerWriter sections);

/// Changes nothing. `pass` says why it is read, and gets the rest of what a pass needs.
Result<CheckedSave> check_save(StoreCore& core, std::string_view bytes, LoadPass pass);
/// Into modules that have no rows for these slots. Returns warnings about what the packs lack.
std::vector<Diagnostic> apply_save(StoreCore& core, const CheckedSave& save, LoadPass pass);

}  // namespace tickwell::detail
