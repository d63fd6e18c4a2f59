#include "npc/population.hpp"

namespace tickwell::detail {
namespace {

constexpr std::string_view health_key = "NPC_Max";

template <class Inbox>
void attach_inbox(Pool<Inbox>& pool, Slot slot, const std::vector<Label>& messages) {
    if (messages.empty()) return;
    auto& entries = pool.put(slot, {}).entries;
    entries.reserve(messages.size());
    for (const Label message : messages) entries.emplace_back(message, Letter{});
}

}  // namespace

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

void Population::strip(Slot slot, bool hosts_too) {
    for (PoolBase* pool :
         std::initializer_list<PoolBase*>{&beacons, &stimuli, &timers, &evaluators, &values, &repulsions})
        if (pool->contains(slot)) pool->erase(slot);
    if (!hosts_too) return;
    const auto locked = core.lock(StoreCore::Lock::Components);
    for (const auto& strip_own : role_scoped_.strippers) strip_own(slot);
}

void Population::build(Slot slot) {
    NpcState& npc = states.at(slot);
    const RoleDef& role = *npc.role;

    npc.state = role.start;
    stats.facts.restyled.set(slot);
    npc.cells.assign(role.cells.size(), 0);
    npc.last_instruction = nullptr;
    npc.transition = 0;
    npc.marked = npc.unbuilt = npc.state_changed = npc.resets_all = false;
    npc.resets.clear();
    npc.flags.entries.clear();
    npc.targets.entries.clear();
    stats.facts.set_invulnerable(slot, Mark::InvulnerableByRole, role.invulnerable.value(npc.role_seed) != 0);

    attach_inbox(beacons, slot, role.beacons);
    attach_inbox(stimuli, slot, role.stimuli);
    if (!role.timers.empty()) timers.put(slot, {});
    if (role.evaluator) evaluators.put(slot, {});
    if (role.uses_values) values.put(slot, {});
    if (role.repulsion) repulsions.put(slot, {role.repulsion->value(npc.role_seed)});
}

Modifier Population::health_bonus(Slot slot) {
    const NpcState& npc = states.at(slot);
    const float base = stats.catalogue[stat::health].max;
    // A random draw may be what a constant may not.
    const double drawn = npc.role->max_health ? npc.role->max_health->value(npc.role_seed) : base;
    return {saturate(to_float(drawn > 0 ? drawn : 1) - base)};
}

void Population::fit_health(Slot slot) { stats.modifiers.put(slot, stat::health, health_key, health_bonus(slot)); }

void Population::start_health(Slot slot) {
    stats.modifiers.store(slot, stat::health, health_key, health_bonus(slot));
    const Bounds bounds = stats.modifiers.compute_bounds(slot, stat::health);
    stats.table.set_silently(slot, stat::health, bounds.max, bounds);
}

void Population::set_state(NpcState& npc, State state, bool clear) const {
    if (state.main == no_index) state.main = npc.state.main;
    const State before = std::exchange(npc.state, state);
    if (before == state) return;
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

std::optional<Slot> Population::target(const NpcState& npc, Label slot) const {
    const Identity* who = npc.targets.find(slot);
    return who && core.entities.is_live(*who) ? std::optional{who->slot} : std::nullopt;
}

void Population::post(const Stimulus& stimulus) {
    constexpr std::chrono::seconds lifetime{2};
    const Identity cause = core.entities.identity(core.slot_to_write(stimulus.cause));
    for (const double coordinate : {stimulus.position.x, stimulus.position.y, stimulus.position.z})
        require_finite(coordinate);
    const auto type = labels.find(stimulus_label(stimulus.kind, stimulus.type));
    if (!type) return;
    grid(false).search(stimulus.position, catalogue.stimulus_range, [&](Identity who, double squared) {
        EventSupport* inbox = who == cause ? nullptr : stimuli.find(who.slot);
        Letter* letter = inbox ? inbox->find(*type) : nullptr;
        if (!letter) return true;
        // Of two at once the nearer stays, since a sensor may not reach the other.
        const Duration now = clock(states.at(who.slot));
        if (letter->about == Identity{} || letter->expires < now + lifetime ||
            squared <= squared_distance(letter->position, stats.facts.position(who.slot)))
            *letter = {cause, stimulus.position, now + lifetime};
        return true;
    });
}

const Grid& Population::grid(bool of_players) {
    auto& [grid, date] = grids_.at(of_players ? 1 : 0);
    if (const std::pair today{core.entities.revision(), stats.facts.moves()}; std::exchange(date, today) != today) {
        grid.clear();
        const Bitset& players = stats.facts.bits(Mark::Player);
        for (std::size_t word = 0; word < core.entities.words(); ++word)
            for_each_bit(
                core.entities.live().word(word) & (of_players ? players.word(word) : ~players.word(word)), word,
                [&, &grid = grid](Slot slot) { grid.add(core.entities.identity(slot), stats.facts.position(slot)); });
        grid.sort();
    }
    return grid;
}

}  // namespace tickwell::detail
