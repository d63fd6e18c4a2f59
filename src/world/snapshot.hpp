// A save's sections that are no module's, and the passes over all of them.
#pragma once

#include <tickwell/options.hpp>
#include <tickwell/world.hpp>

#include "ecs/store_core.hpp"
#include "save/container.hpp"
#include "save/section.hpp"

namespace tickwell::detail {

/// The options that are part of a world's state.
struct SavedOptions {
    std::uint32_t tick_rate = 30;
    std::string config;
    Stacking stacking{};
    std::vector<std::string> stat_order;

    void fields(auto& io) { io(tick_rate, config, UpTo{stacking, Stacking::Product}, stat_order); }
};

/// The section of a world whose edition is not 1.
struct SavedRules {
    static constexpr std::string_view section_name = "edition";

    std::uint8_t edition = 1;
    Rolls rolls{};

    void fields(auto& io) { io(edition, UpTo{rolls, Rolls::Middle}); }
};

/// The section of a save of several entities. It has their rows, in the order in which the host named them.
inline constexpr std::string_view party_section = "party";

/// A save that has been found whole and sound.
struct CheckedSave {
    Container container;
    SavedOptions options{};
    SavedRules rules{};
    /// A world's table. For an entity or a party, a table of its own.
    EntityTable entities{0};
    /// Live and unloaded.
    std::vector<Slot> slots{};
    std::uint64_t packs = 0;
    /// Positions in `slots`, unless it is a world's.
    std::vector<std::uint32_t> members{};
};

std::uint64_t hash_state(StoreCore& core);
SectionHashes hash_sections(StoreCore& core);
Bytes write_world(StoreCore& core);
/// Of one entity or several, none of which is named twice.
Bytes write_members(StoreCore& core, std::span<const Slot> members);
/// Of one entity, without the host's components.
Bytes write_for_client(StoreCore& core, Slot slot);

/// Reads every section, and changes nothing.
Result<CheckedSave> check_save(StoreCore& core, std::string_view bytes);
/// The same, and has the host's codecs try their bytes.
Result<CheckedSave> check_save_with_codecs(StoreCore& core, std::string_view bytes);
/// World::restore, with other assets. If it fails, the world has those that it had.
Result<std::vector<Diagnostic>> restore_onto(World& world, const Assets& assets, std::string_view bytes);

SaveContents describe_save(StoreCore& core, const CheckedSave& save);
/// Into modules that have no rows for `slots`. Returns warnings about what the packs lack.
std::vector<Diagnostic> restore_save(StoreCore& core, const CheckedSave& save, std::span<const Slot> slots,
                                     Restoring::Purpose purpose);

}  // namespace tickwell::detail
