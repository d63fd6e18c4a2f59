#pragma once

#include "npc/grid.hpp"
#include "npc/population.hpp"

namespace tickwell::detail {

/// Who is near whom.
class Surroundings {
public:
    explicit Surroundings(Population& npcs) : npcs_(npcs) {}

    /// Tells the NPCs in range that listen for it.
    void post(const Stimulus& stimulus);

    /// Brought up to date when it is asked for, so a world that never looks pays nothing.
    const Grid& grid(bool of_players);

private:
    struct DatedGrid {
        Grid grid;
        std::optional<std::pair<std::uint64_t, std::uint64_t>> date;
    };

    Population& npcs_;
    std::array<DatedGrid, 2> grids_;
};

}  // namespace tickwell::detail
