#include <fmt/format.h>

#include <tickwell/explain.hpp>

#include "interactions/outline.hpp"
#include "npc/npc_module.hpp"
#include "npc/sense.hpp"

namespace tickwell {
namespace detail {
namespace {

Cause missing_file(std::string_view id, const Json& named_at) {
    return {fmt::format("the missing file {}", quote(id)), named_at.span.location()};
}

/// The flag of the first stand-in among a sensor, its parts and its filters.
std::string first_stand_in(const SensorDef& sensor, bool has_combat) {
    if (!sensor.sense) return "";
    if (const StandInUse* use = sensor.sense->stand_in(has_combat)) return use->flag_name();
    for (const SensorDef& inner : sensor.sense->inner())
        if (std::string found = first_stand_in(inner, has_combat); !found.empty()) return found;
    return "";
}

/// Walks a role's trees as an NPC stands now, and notes what is in the way of each action that leads out.
class RoleWalk {
public:
    RoleWalk(NpcModule& module, Slot slot, NpcExplanation& result)
        : npcs_(module.npcs),
          npc_(npcs_.npc(slot)),
          round_(npcs_, module.surroundings, module.changes, module.fighting, module.breeding, {}, matched_once_,
                 watch_),
          turn_(round_, slot),
          wording_(npcs_, npc_),
          result_(result) {}

    void walk() {
        const RoleDef& role = *npc_.role;
        const Location interaction =
            role.interaction.empty() ? Location{} : role.interaction[0].source->span.location();
        walk(role.interaction, {.blockers = {{"a player to interact", interaction}},
                                .conditions = {{"a player interacts", interaction}}});
        walk(role.instructions, {});
        for (const Transition& transition : role.transitions)
            walk(transition.actions.actions, {.blockers = {{"a change of main state"}},
                                              .conditions = {{"its main state changes"}},
                                              .in_this_state = false});
        if (!role.missing_template.empty())
            result_.stuck_behind.push_back(missing_file(role.missing_template, *role.source));
        if (has_way_out_) result_.stuck_behind.clear();
    }

private:
    struct Path {
        std::vector<Cause> blockers{}, missing{}, conditions{};
        bool in_this_state = true;

        void require(std::string text, const Json& source) {
            if (std::ranges::count(conditions, text, &Cause::text) == 0)
                conditions.push_back({std::move(text), source.span.location()});
        }
    };

    static Path by_chance(Path path, const Json& random) {
        path.require("a random pick falls on it", random);
        return path;
    }

    void add_blockers(const SensorDef& sensor, Path& path) {
        if (turn_.peek(sensor)) return;
        if (sensor.sense->needs_all_inner() && sensor.once == no_index) {
            for (const SensorDef& part : sensor.sense->inner()) add_blockers(part, path);
            return;
        }
        Miss miss{"the sensor " + brief(*sensor.source)};
        sensor.sense->explain_miss(turn_, miss);
        if (!miss.is_in_the_way) return;
        if (miss.wants_another_state) path.in_this_state = false;

        Cause cause{std::move(miss.text), sensor.source->span.location()};
        if (!miss.missing_file.empty())
            cause = path.missing.emplace_back(missing_file(miss.missing_file, *sensor.source));
        cause.stand_in = first_stand_in(sensor, npcs_.has_combat);
        path.blockers.push_back(std::move(cause));
    }

    void walk(const std::vector<Instruction>& nodes, const Path& outer) {
        Path siblings = outer;
        bool ended = false;
        for (const Instruction& node : nodes) {
            Path path = siblings;
            if (!node.missing_file.empty()) {
                lead_out(path, missing_file(node.missing_file, *node.source));
                continue;
            }
            if (node.sensor) {
                add_blockers(*node.sensor, path);
                for (std::string& clause : wording_.clauses(*node.sensor))
                    path.require(std::move(clause), *node.source);
            }
            walk(node.actions.actions, path);
            if (node.pick == no_index)
                walk(node.children, path);
            else
                for (const Instruction& child : node.children) walk({child}, by_chance(path, *node.source));
            if (!ended && path.blockers.empty() && !node.continues && !node.tree_mode) {
                ended = true;
                siblings.blockers.push_back({"an earlier instruction to stop matching", node.source->span.location()});
            }
        }
    }

    void walk(const std::vector<ActionDef>& actions, const Path& path) {
        for (const ActionDef& action : actions) {
            if (const auto* list = std::get_if<act::List>(&action.form)) walk(list->actions, path);
            if (const auto* pick = std::get_if<act::Pick>(&action.form))
                walk(pick->actions, by_chance(path, *action.source));
            if (const auto* timeout = std::get_if<act::Timeout>(&action.form)) {
                Path delayed = path;
                delayed.blockers.push_back({"its Timeout", action.source->span.location()});
                if (!timeout->delay_after)
                    delayed.require("after " + wording_.seconds(timeout->seconds), *action.source);
                walk(timeout->inner, delayed);
            }
            if (const auto* file = std::get_if<act::MissingFile>(&action.form))
                lead_out(path, missing_file(file->id, *action.source));
            if (const auto* set = std::get_if<act::SetState>(&action.form);
                set && set->state.main != no_index && set->state.main != npc_.state.main && path.in_this_state) {
                result_.state_changes.push_back({npc_.role->mains[set->state.main], action.source->span.location(),
                                                 path.blockers, path.conditions});
                lead_out(path, std::nullopt);
            }
            if (const auto* change = std::get_if<act::ChangeRole>(&action.form))
                add_role_action(*change, *action.source, path);
        }
    }

    void add_role_action(const act::ChangeRole& change, const Json& source, const Path& path) {
        auto& explained = result_.role_changes.emplace_back(
            ChangeExplanation{std::string{change.id}, source.span.location(), path.blockers, path.conditions});
        if (!change.role) return lead_out(path, explained.waiting_for.emplace_back(missing_file(change.id, source)));
        if (const auto role = find_role(AssetData::of(npcs_.stats.assets), change.id))
            lead_out(path, std::nullopt);
        else
            explained.waiting_for.push_back({"a usable role: " + role.error().message, explained.where});
    }

    void lead_out(const Path& path, std::optional<Cause> missing) {
        if (!path.in_this_state) return;
        std::vector<Cause> causes = path.missing;
        if (missing) causes.push_back(std::move(*missing));
        has_way_out_ |= causes.empty();
        for (Cause& cause : causes)
            if (std::ranges::count(result_.stuck_behind, cause.text, &Cause::text) == 0)
                result_.stuck_behind.push_back(std::move(cause));
    }

    Population& npcs_;
    const NpcState& npc_;
    std::vector<Cell> matched_once_;
    Watch watch_;
    Round round_;
    Turn turn_;
    Wording wording_;
    NpcExplanation& result_;
    bool has_way_out_ = false;
};

IdleExplanation explain_idling(const Population& npcs, Slot slot) {
    const Watch watch = npcs.sleepers.watch_of(slot);
    IdleExplanation idle{.notices_npcs = watch.vicinity.has_npcs};
    if (watch.moment < max_duration) idle.time_left = watch.moment - npcs.stats.now;
    if (watch.game_second <= last_instant.seconds) idle.game_time = Instant{watch.game_second};
    if (watch.vicinity.radius >= 0) idle.radius = watch.vicinity.radius;
    for (const Routine::Reading& reading : watch.routine.readings)
        if (const std::string& id = npcs.stats.catalogue[reading.stat].id; std::ranges::count(idle.stats, id) == 0)
            idle.stats.push_back(id);
    for (const act::Host* action : watch.routine.actions) idle.repeats.emplace_back(action->type);
    return idle;
}

void explain_attacks(const NpcModule& module, const NpcState& npc, NpcExplanation& result) {
    const AssetData& data = AssetData::of(module.npcs.stats.assets);
    const RoleCombat& combat = npc.role->combat;
    const auto time = [&](const Number& seconds) {
        return std::max(from_seconds(seconds.value(npc.role_seed)), Duration::zero());
    };
    for (const AttackDef& attack : combat.attacks) {
        const Step* root = module.fighting.root_of(npc.slot, attack);
        result.attacks.push_back({attack.source->span.location(),
                                  root ? std::optional{outline_root(data, "Attack", *root, attack.vars)} : std::nullopt,
                                  time(attack.pause_seconds.lowest), time(attack.pause_seconds.highest)});
    }
    result.vars = outline_vars(data, combat.vars);
}

}  // namespace
}  // namespace detail

NpcExplanation explain_npc(const Store& store, Entity entity) {
    auto& module = detail::StoreCore::of(store).module<detail::NpcModule>();
    detail::Population& npcs = module.npcs;
    const detail::Slot slot = module.core.slot_to_write(entity);
    const detail::NpcState& npc = npcs.npc(slot);
    NpcExplanation result{npc.role->source->span.location(), std::string{npc.role->missing_template},
                          std::max(npc.locked_until - npcs.clock(npc), Duration::zero())};
    result.missing = npc.role->missing_files;
    npcs.sleepers.settle(slot);
    if (npcs.sleepers.is_asleep(slot)) result.idle = detail::explain_idling(npcs, slot);
    for (const auto& [name, set] : npc.flags.entries) result.flags.push_back(npcs.labels[name]);
    for (const auto& [name, time] : npc.alarms.entries) result.alarms.push_back({npcs.labels[name], time});
    if (const detail::Timers* timers = npcs.timers.find(slot))
        for (const auto& [name, timer] : timers->entries)
            result.timers.push_back({npcs.labels[name], timer.state == detail::TimerState::Running,
                                     timer.state == detail::TimerState::Paused, timer.time_left});
    if (const detail::Instruction* last = npc.last_instruction)
        result.last_instruction = {last->sensor ? "on " + brief(*last->sensor->source) : "with no sensor",
                                   last->source->span.location()};
    detail::RoleWalk{module, slot, result}.walk();
    if (npcs.has_combat) detail::explain_attacks(module, npc, result);
    return result;
}

}  // namespace tickwell
