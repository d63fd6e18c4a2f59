#pragma once

#include "interactions/chain_archive.hpp"
#include "interactions/lookahead.hpp"
#include "interactions/trigger_queue.hpp"

namespace tickwell::detail {

/// Chains of interactions, wired to triggers, buttons, gear, damage and death.
struct InteractionsModule final : Module {
    explicit InteractionsModule(StoreCore& store);

    void run_chains(Duration dt) {
        runner.begin_tick(dt);
        triggers.run();
    }
    [[nodiscard]] std::uint64_t quiet_ticks(Duration dt, std::uint64_t most) const override {
        return triggers.empty() ? ticks_before(runner.agenda.next_moment() - runner.time.now, dt, most) : 0;
    }
    /// Ends an entity's attack and its chains, as death and a role change do. Cooldowns and combos stay.
    void interrupt(Slot slot);

    void freeze(Slot slot) override { archive.freeze(slot); }
    void thaw(Slot slot) override { archive.thaw(slot); }
    void release(Slot slot) override;
    void add_sections(std::vector<SectionEntry>& sections) override {
        // Format 1 has the queued triggers at the end of the effects' section.
        sections.push_back({"effects", &triggers, SectionEntry::Presence::Always});
        sections.push_back({"chains", &archive, SectionEntry::Presence::Optional});
    }

    StoreCore& core;
    Runner runner;
    TriggerQueue triggers{runner};
    Buttons buttons{runner};
    Attacks attacks{runner, buttons};
    Lookahead lookahead{runner, attacks};
    ChainArchive archive{runner, attacks};

private:
    void wire_combat();
    void answer_block(Slot defender, Slot attacker);
};

}  // namespace tickwell::detail
