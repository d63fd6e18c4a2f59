#include "npc/surroundings.hpp"

namespace tickwell::detail {

void Surroundings::post(const Stimulus& stimulus) {
    constexpr std::chrono::seconds lifetime{2};
    const Identity cause = npcs_.core.entities.identity(npcs_.core.slot_to_write(stimulus.cause));
    for (const double coordinate : {stimulus.position.x, stimulus.position.y, stimulus.position.z})
        require_finite(coordinate);
    const auto type = npcs_.labels.find(stimulus_label(stimulus.kind, stimulus.type));
    if (!type) return;
    grid(false).search(stimulus.position, npcs_.catalogue.stimulus_range, [&](Identity who, double squared) {
        EventSupport* inbox = who == cause ? nullptr : npcs_.stimuli.find(who.slot);
        Letter* letter = inbox ? inbox->find(*type) : nullptr;
        if (!letter) return Grid::Next::Entity;
        npcs_.sleepers.wake(who.slot);
        // Of two at once the nearer stays, since a sensor may not reach the other.
        const Duration now = npcs_.clock(npcs_.states.at(who.slot));
        if (letter->about == Identity{} || letter->expires < now + lifetime ||
            squared <= squared_distance(letter->position, npcs_.stats.facts.position(who.slot)))
            *letter = {cause, stimulus.position, now + lifetime};
        return Grid::Next::Entity;
    });
}

const Grid& Surroundings::grid(bool of_players) {
    auto& [grid, date] = grids_.at(of_players ? 1 : 0);
    if (const std::pair today{npcs_.core.entities.revision(), npcs_.stats.facts.moves()};
        std::exchange(date, today) != today) {
        grid.clear();
        const Bitset& players = npcs_.stats.facts.bits(Mark::Player);
        for (std::size_t word = 0; word < npcs_.core.entities.words(); ++word)
            for_each_bit(
                npcs_.core.entities.live().word(word) & (of_players ? players.word(word) : ~players.word(word)), word,
                [&, &grid = grid](Slot slot) {
                    const NpcState* npc = npcs_.states.find(slot);
                    grid.add(npcs_.core.entities.identity(slot), npcs_.stats.facts.position(slot),
                             npc ? npc->role : nullptr);
                });
        grid.sort();
    }
    return grid;
}

}  // namespace tickwell::detail
