#include "npc/population.hpp"

namespace tickwell::detail {
Population::Population(StoreCore& store)
    : core(store),
      time(core.module<TimeModule>()),
      stats(core.module<StatsModule>()),
      effects(core.module<EffectsModule>()),
      catalogue(AssetData::of(stats.assets).catalogue<RoleCatalogue>()),
      labels(catalogue.labels),
      appearances(catalogue.appearances) {}

NpcState& Population::create(Slot slot, const RoleDef& role) {
    return states.put(slot, {.role = &role,
                             .origin = stats.now,
                             .slot = slot,
                             .unbuilt = true,
                             .born = time.game().instant(),
                             .seed = random_word(scramble(core.entities.seed()), core.entities.identity(slot).serial),
                             .appearance = role.appearance});
}

void Population::set_state(NpcState& npc, State state, bool clear) {
    if (state.main == no_index) state.main = npc.state.main;
    const State before = std::exchange(npc.state, state);
    if (before == state) return;
    sleepers.wake(npc.slot);
    stats.facts.restyled.set(npc.slot);
    if (clear) npc.state_changed = npc.has_news = true;
    if (before.main == state.main) return;
    const auto has = [](const std::vector<std::uint32_t>& mains, std::uint32_t main) {
        return mains.empty() || std::ranges::count(mains, main) > 0;
    };
    const std::vector<Transition>& all = npc.role->transitions;
    const auto found = std::ranges::find_if(all, [&](const Transition& transition) {
        return std::ranges::any_of(transition.routes, [&](const auto& route) {
            return has(route.first, before.main) && has(route.second, state.main);
        });
    });
    npc.transition = found == all.end() ? 0 : static_cast<std::uint32_t>(found - all.begin()) + 1;
    if (found != all.end()) std::fill(&npc.cells[found->first_cell], &npc.cells[found->actions.position] + 1, 0);
}

AlarmState Population::alarm(const NpcState& npc, Label name) const {
    const Instant* due = npc.alarms.find(name);
    if (!due) return AlarmState::Unset;
    return time.game().instant() > *due ? AlarmState::Passed : AlarmState::Set;
}

std::optional<Slot> Population::target(const NpcState& npc, Label name) const {
    const Identity* who = npc.targets.find(name);
    return who && core.entities.is_live(*who) ? std::optional{who->slot} : std::nullopt;
}

}  // namespace tickwell::detail
