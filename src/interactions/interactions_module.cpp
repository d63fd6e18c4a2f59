#include "interactions/interactions_module.hpp"

#include "interactions/step_types.hpp"

namespace tickwell::detail {

InteractionsModule::InteractionsModule(StoreCore& store)
    : core(store),
      runner(core.module<DamageModule>(), core.store.resource<Setup>().data().catalogue<InteractionCatalogue>(),
             core.store.resource<Setup>()) {
    runner.stats.report.on_chain = [this](const NotedTrigger& trigger) { triggers.add(trigger); };
    if (runner.is_timed) wire_combat();
}

void InteractionsModule::wire_combat() {
    runner.on_attack_due = [this](Ticket& ticket) { attacks.press(static_cast<Attack&>(ticket)); };
    runner.on_next_ticket = [this](const Ticket& ticket) { lookahead.before(ticket); };
    runner.strands.on_idle = [this](Slot slot) { attacks.reconsider(slot); };
    runner.cooldowns.on_change = [this](Slot slot) {
        runner.stats.table.note_for_hud(slot, hud_cooldowns);
        attacks.reconsider(slot);
    };
    runner.pipeline.on_block = [this](Slot defender, Slot attacker) { answer_block(defender, attacker); };
    runner.stats.vitals.on_death.emplace_back([this](Slot slot) {
        interrupt(slot);
        attacks.lose_target(slot);
    });
    runner.effects.gear.on_item_change = [this](Slot slot, GearSlot place) {
        if (!runner.strands.load(slot).newest && !attacks.of(slot)) return;
        buttons.on_item_change(slot, place);
        attacks.reconsider(slot);
        runner.run_due();
    };
    runner.effects.on_apply = [this](Slot slot, EffectIndex effect) {
        if (effect != runner.stamina_broken || !runner.strands.guard_of(slot)) return;
        break_guards(runner, slot);
        runner.run_due();
    };
}

void InteractionsModule::answer_block(Slot defender, Slot attacker) {
    const Strand* guard = runner.strands.guard_of(defender);
    const Step* root = guard ? guard->frame.step->behaviour->on_block() : nullptr;
    if (!root) return;
    const Identity target = core.entities.identity(attacker);
    runner.start({*root, defender, target, {&target, 1}, guard->chain->tool});
}

void InteractionsModule::interrupt(Slot slot) {
    attacks.end(slot);
    runner.strands.cancel_if(slot, [](const Strand&) { return true; });
}

void InteractionsModule::release(Slot slot) {
    triggers.release(slot);
    if (!runner.is_timed) return;
    archive.release(slot);
    attacks.lose_target(slot);
    runner.traces.release(slot);
}

}  // namespace tickwell::detail
