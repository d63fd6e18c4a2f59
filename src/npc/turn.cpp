#include "npc/turn.hpp"

namespace tickwell::detail {

bool Turn::take() {
    const std::uint64_t draws_before = npc_.draws;
    const bool has_news = std::exchange(npc_.has_news, false);
    if (has_news) catch_up();
    const bool timers_run = !npc_.role->timers.empty() && !stopped() && run_timers();
    follow_instructions(has_news);
    changed(has_news || npc_.has_news || npc_.draws != draws_before + watch_.routine.draws);
    return timers_run;
}

void Turn::follow_instructions(bool has_news) {
    const RoleDef& role = *npc_.role;
    const bool runs = !stopped() && has_come(npc_.locked_until);
    if (runs && role.evaluator) evaluate_state();
    if (has_news) answer_interactors(runs);
    if (!runs || stopped()) return;
    if (const std::uint32_t transition = npc_.transition; transition == 0)
        run(role.instructions);
    else if (const State before = npc_.state;
             perform_list(role.transitions[transition - 1].actions) && npc_.state.main == before.main)
        change(npc_.transition, 0U);
}

void Turn::answer_interactors(bool runs) {
    // By index, since a host's action may add to them.
    for (std::size_t index = 0; runs && !stopped() && index < npc_.interactors.size(); ++index) {
        if (!npcs_.core.entities.is_live(npc_.interactors[index])) continue;
        const Scoped player{interactor_, npc_.interactors[index].slot};
        use_left_ = true;
        run(npc_.role->interaction);
    }
    use_left_ = false;
    npc_.interactors.clear();
}

void Turn::catch_up() {
    hurt_ = {std::exchange(npc_.hit_by_attacker, false), std::exchange(npc_.hit_otherwise, false),
             std::exchange(npc_.attacker, {})};
    const auto all = static_cast<Cell>(npc_.cells.size());
    if (std::exchange(npc_.state_changed, false)) clear_cells(0, all, ClearedBy::StateChange);
    if (std::exchange(npc_.resets_all, false)) clear_cells(0, all, ClearedBy::Reset);
    for (const std::uint32_t index : npc_.resets)
        clear_cells(npc_.role->named_cells[index].first, npc_.role->named_cells[index].end, ClearedBy::Reset);
    npc_.resets.clear();
}

void Turn::clear_cells(Cell first, Cell end, ClearedBy level) {
    for (Cell cell = first; cell < end; ++cell)
        if (npc_.role->cells[cell] >= level) npc_.cells[cell] = 0;
}

bool Turn::run_timers() {
    bool any_running = false;
    for (auto& [name, timer] : npcs_.timers.at(slot_).entries) {
        if (timer.state != TimerState::Running) continue;
        timer.time_left -= timer.rate == 1 ? round_.dt : from_seconds(to_seconds(round_.dt) * timer.rate);
        if (timer.time_left > Duration::zero()) {
            // Any other rate rounds in each tick, and so cannot be made up for.
            changed(timer.rate != 1 && timer.rate != 0);
            if (timer.rate == 1) watch_.until(npcs_.stats.now + timer.time_left);
            any_running = true;
            continue;
        }
        changed();
        timer.time_left = timer.repeating ? npc_.draw_time(timer.shortest, timer.longest) : Duration::zero();
        if (!timer.repeating) timer.state = TimerState::Stopped;
    }
    return any_running;
}

void Turn::evaluate_state() {
    EvaluatorState& evaluator = npcs_.evaluators.at(slot_);
    const auto& definition = npc_.role->evaluator;
    if (!definition || !evaluator.on || !has_come(evaluator.next)) return;
    evaluator.next = clock_ + definition->interval;
    const std::string name = ask_host(definition->choose);
    if (const auto state = npc_.role->find_state(name))
        npcs_.set_state(npc_, *state, true);
    else if (!name.empty())
        npcs_.core.warn(slot_, {.code = "unknown-state", .message = npc_.role->no_such_state(name)});
}

const Instruction* Turn::run(std::span<const Instruction> nodes) {
    const Slot found_outside = found_;
    for (const Instruction& node : nodes) {
        found_ = found_outside;
        if (node.sensor) {
            const bool matched = matches(*node.sensor, slot_);
            if (matched)
                for (const Cell once : round_.matched_once) change(npc_.cells[once], std::int64_t{1});
            round_.matched_once.clear();
            if (!matched) continue;
        }
        npc_.last_instruction = &node;
        if (!node.actions.actions.empty()) {
            perform_list(node.actions);
            if (stopped()) return &node;
        }
        bool ends = !node.continues;
        if (!node.children.empty()) {
            const Instruction* ender = node.pick == no_index ? run(node.children) : run_picked(node);
            if (ender && stopped()) return &node;
            if (node.tree_mode) ends = ends && ender && !ender->inverts_result;
        }
        if (ends) return &node;
    }
    found_ = found_outside;
    return nullptr;
}

const Instruction* Turn::run_picked(const Instruction& node) {
    std::int64_t &pick = npc_.cells[node.pick], &deadline = npc_.cells[node.pick + 1];
    if (pick <= 0 || pick > std::ssize(node.children) || (node.pick_seconds && is_over(deadline))) {
        const std::uint64_t draws_before = npc_.draws;
        pick =
            draw_weighted(node.children.size(), [&](std::size_t index) { return value(node.children[index].weight); });
        if (node.pick_seconds) deadline = deadline_after(*node.pick_seconds);
        if (pick == 0) {
            watch_.routine.empty_picks.push_back(&node);
            watch_.routine.draws += npc_.draws - draws_before;
        }
    }
    return pick == 0 ? nullptr : run({&node.children[static_cast<std::size_t>(pick - 1)], 1});
}

std::int64_t Turn::draw_weighted(std::size_t count, const std::function<double(std::size_t)>& weight) {
    double total = 0;
    for (std::size_t index = 0; index < count; ++index) total += std::max(weight(index), 0.0);
    double rest = unit_interval(npc_.draw()) * total;
    std::int64_t chosen = 0;
    for (std::size_t index = 0; index < count && rest >= 0; ++index)
        if (const double share = weight(index); share > 0) {
            chosen = static_cast<std::int64_t>(index) + 1;
            rest -= share;
        }
    return chosen;
}

std::optional<Slot> Turn::action_target() const {
    if (found_ != nobody) return found_;
    return interactor_ != nobody ? interactor_ : target(locked_target);
}

std::optional<Slot> Turn::target(Label name) const {
    const Identity* who = npc_.targets.find(name);
    return who ? follow(*who) : std::nullopt;
}

// Whatever happens to an entity happens where it stands, but one that is unloaded may come back anywhere.
std::optional<Slot> Turn::follow(Identity who) const {
    const EntityTable& entities = npcs_.core.entities;
    if (!entities.exists(who)) return std::nullopt;
    const Facts& facts = npcs_.stats.facts;
    const bool is_live = entities.is_live(who);
    const double distance = is_live ? std::sqrt(squared_distance(facts.position(slot_), facts.position(who.slot)))
                                    : std::numeric_limits<double>::infinity();
    watch_.look_around(distance, !facts.has(who.slot, Mark::Player));
    return is_live ? std::optional{who.slot} : std::nullopt;
}

}  // namespace tickwell::detail
