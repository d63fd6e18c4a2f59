#pragma once

#include <deque>
#include <set>
#include <tickwell/damage.hpp>

#include "damage/armor.hpp"
#include "damage/rolls.hpp"

namespace tickwell::detail {

/// What the host has added to the pipeline. It is a resource, so that it outlasts the modules.
struct HostDamage {
    /// A deque, because a stage may add a stage.
    std::deque<DamageStage> stages;
    /// The causes that only calls have named. Events point into it.
    std::set<std::string, std::less<>> unlisted_causes;
};

/// Who deals damage to whom, and how.
struct Blow {
    Slot target = 0;
    std::optional<Slot> source{};
    DamageOrigin origin{};
    /// Where the source stands, as the target sees it.
    float bearing = 0;
    bool broken_weapon = false;
    /// What `Dps` multiplies by.
    Duration length{};
    /// The count of earlier hits in this run of a Selector, which this blow adds to. Null outside one.
    std::uint32_t* earlier_hits = nullptr;
    std::span<const GainOnHit> gains{};
    float stamina_drain = 1;
    /// For an effect's pulse: its stacks times its scale, and whose effect it is. The owner gets the credit, but is not
    /// the `source`, since a pulse cannot be blocked and draws nobody into combat.
    float strength = 1;
    std::optional<Uuid> owner{};
};

/// Takes damage from a base amount to Health, by the numbered stages of docs/reference/combat.md.
class Pipeline {
public:
    struct Outcome {
        /// Some cause was not cancelled.
        bool landed = false;
        bool blocked = false;
    };

    Pipeline(EffectsModule& effects, const DamageCatalogue& catalogue, const Setup& setup);

    /// Each cause is an event of its own.
    Outcome strike(const Calculator& calculator, const Blow& blow);
    /// An amount that needs no roll and gets no bonus. With no cause, nothing blocks or resists it.
    Outcome deal(float amount, std::string_view cause, const Blow& blow);
    Outcome deal(CauseAmount part, const Blow& blow);
    /// A hint for the cache: what a blow reads first.
    void fetch(Slot source, Slot target) const {
        rolls.fetch(source);
        stats_.core.entities.fetch_identity(source);
        stats_.core.entities.fetch_identity(target);
        stats_.vitals.fetch(source);
        if (stats_.catalogue.life) stats_.fetch(target, *stats_.catalogue.life);
        armor.fetch(source);
        armor.fetch(target);
    }

    void release(Slot slot) {
        guards.reset(slot);
        rolls.release(slot);
    }

    const Armor armor;
    DamageRolls rolls;
    /// What each entity blocks with at present. The module that runs chains sets it.
    Column<const GuardDef*> guards{nullptr};
    /// A living defender has blocked one event.
    std::function<void(Slot defender, Slot attacker)> on_block;

private:
    /// One cause of a blow, on its way.
    struct Event {
        const Blow& blow;
        std::optional<CauseId> cause;
        std::string_view cause_name;
        DamageBreakdown breakdown;
        /// Only the first cause of a strike has the sequence factor and the gains. Null for the others.
        const Calculator* lead = nullptr;
        const GuardDef* blocked_by = nullptr;
    };

    /// Stages 4 to 10.
    void finish(Event& event, Outcome& outcome);
    [[nodiscard]] float block(Event& event) const;
    /// Empty if a stage cancels.
    std::optional<float> run_host_stages(const Event& event);
    float count_in_sequence(const Event& event);
    void charge_for_block(const Event& event);
    /// Its source or its owner, if that is here.
    [[nodiscard]] std::optional<Entity> dealer_of(const Blow& blow) const;

    StatsModule& stats_;
    const DamageCatalogue& catalogue_;
    const TimeModule& time_;
    HostDamage& host_;
    float broken_weapon_share_;
    Channel<Hit>& hits_;
    std::size_t stage_depth_ = 0;
};

}  // namespace tickwell::detail
