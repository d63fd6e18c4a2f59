#include "interactions/attacks.hpp"

namespace tickwell::detail {

Attack* Attacks::add(Slot slot, const PressOrder& request, Duration not_before) {
    end(slot);
    Attack& attack = attacks_.take();
    attack.is_attack = true;
    attack.attacker = slot;
    attack.request = request;
    attack.not_before = not_before;
    attack.watched = 0;
    if (watch_next(attack, std::nullopt)) return by_attacker_.at(slot) = &attack;
    attacks_.give_back(attack);
    return nullptr;
}

void Attacks::end(Slot slot) {
    Attack* attack = of(slot);
    if (!attack) return;
    runner_.agenda.cancel(*attack);
    watches_.erase({attack->request.targets[attack->watched].slot, slot});
    by_attacker_.reset(slot);
    attacks_.give_back(*attack);
}

bool Attacks::watch_next(Attack& attack, std::optional<Slot> lost) {
    const std::vector<Identity>& targets = attack.request.targets;
    for (std::size_t tried = 0; tried < targets.size(); ++tried) {
        const std::size_t position = (attack.watched + tried) % targets.size();
        const Identity target = targets[position];
        // One that is unloaded may be back before the next press, as after a role change.
        if (target.slot == lost || !runner_.core.entities.exists(target) || !runner_.stats.vitals.alive(target.slot))
            continue;
        attack.watched = position;
        watches_.emplace(target.slot, attack.attacker);
        return true;
    }
    return false;
}

void Attacks::lose_target(Slot slot) {
    const auto first_watch = [&] { return watches_.lower_bound({slot, 0}); };
    for (auto watch = first_watch(); watch != watches_.end() && watch->first == slot; watch = first_watch()) {
        const Slot attacker = watch->second;
        watches_.erase(watch);
        if (!watch_next(*of(attacker), slot)) end(attacker);
    }
}

void Attacks::reconsider(Slot slot) {
    Attack* attack = of(slot);
    if (!attack) return;
    if (buttons_.is_busy(slot)) return runner_.agenda.cancel(*attack);
    const auto binding = buttons_.binding(slot, attack->request.button);
    if (!binding || binding->root.missing) return end(slot);
    const Duration next = std::max(buttons_.ready_at(slot, *binding), attack->not_before);
    if (!attack->scheduled() || attack->due != next) runner_.agenda.schedule(*attack, next);
}

void Attacks::press(Attack& attack) {
    const Slot slot = attack.attacker;
    const auto is_living = [this](Identity target) { return runner_.is_living(target); };
    if (std::ranges::none_of(attack.request.targets, is_living)) return end(slot);

    const auto binding = buttons_.binding(slot, attack.request.button);
    const bool may_press = binding && !binding->root.missing && !buttons_.is_busy(slot) &&
                           buttons_.ready_at(slot, *binding) == runner_.moment();
    if (!may_press) return reconsider(slot);

    attack.not_before = later(runner_.moment(), least_gap);
    if (Strand* strand = buttons_.press(slot, *binding, attack.request))
        runner_.advance(*strand);
    else
        end(slot);
}

}  // namespace tickwell::detail
