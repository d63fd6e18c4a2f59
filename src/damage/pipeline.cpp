#include "damage/pipeline.hpp"

#include <fmt/format.h>

namespace tickwell::detail {
namespace {

/// How deep a host's stages may deal damage from inside each other, as thorns against thorns would for ever.
constexpr std::size_t deepest_stage = 8;

std::optional<float> factor_for(const std::vector<CauseAmount>& factors, CauseId cause) {
    const auto found = std::ranges::find(factors, cause, &CauseAmount::cause);
    return found == factors.end() ? std::nullopt : std::optional{found->amount};
}

DamageBreakdown unrolled(float amount) {
    return {.base = amount, .after_roll = amount, .after_penalty = amount, .after_enhancement = amount};
}

}  // namespace

Pipeline::Pipeline(EffectsModule& effects, const DamageCatalogue& catalogue, const Setup& setup)
    : armor(effects, catalogue, setup.config.broken_weapon_penalty),
      rolls(effects.core.entities, setup.options.rolls),
      stats_(effects.stats),
      catalogue_(catalogue),
      time_(effects.core.module<TimeModule>()),
      host_(effects.core.storage.resources.obtain<HostDamage>()),
      broken_weapon_share_(saturate(1 - setup.config.broken_weapon_penalty)),
      hits_(effects.core.channel<Hit>()) {}

std::optional<Entity> Pipeline::dealer_of(const Blow& blow) const {
    if (blow.source) return stats_.core.entities.handle(*blow.source);
    return blow.owner ? stats_.core.store.find(*blow.owner) : std::nullopt;
}

// A blow has one roll and one bonus for all of its causes, and each cause is then a hit of its own. This is the
// dealer's half of a hit, and `finish` the target's.
Pipeline::Outcome Pipeline::strike(const Calculator& calculator, const Blow& blow) {
    stats_.assumptions.note(calculator.assumed);
    const float roll = rolls.draw(blow.source.value_or(blow.target), calculator.spread);
    const bool is_enhanced = blow.origin == DamageOrigin::Strike && blow.source;
    const auto bonus = is_enhanced ? armor.enhancement(*blow.source, calculator.amounts, calculator.damage_class)
                                   : Armor::Enhancement{};

    Outcome outcome;
    for (const CauseAmount& part : calculator.amounts) {
        DamageBreakdown breakdown{.base = saturate(part.amount * blow.strength)};
        const float timed =
            calculator.per_second ? saturate(breakdown.base * to_float(to_seconds(blow.length))) : breakdown.base;
        breakdown.after_roll = saturate(timed + saturate(timed * roll));
        const bool is_blunted = blow.broken_weapon && part.cause == catalogue_.physical;
        breakdown.after_penalty =
            is_blunted ? saturate(breakdown.after_roll * broken_weapon_share_) : breakdown.after_roll;
        breakdown.after_enhancement = bonus.apply(breakdown.after_penalty);

        // A blow counts once in a sequence, and gives its gains once, so only its first cause does that.
        const bool leads = &part == calculator.amounts.data() && blow.origin != DamageOrigin::Effect;
        Event event{blow, part.cause, catalogue_.cause_ids[part.cause], breakdown, leads ? &calculator : nullptr};
        finish(event, outcome);
    }
    return outcome;
}

Pipeline::Outcome Pipeline::deal(CauseAmount part, const Blow& blow) {
    Outcome outcome;
    Event event{blow, part.cause, catalogue_.cause_ids[part.cause], unrolled(part.amount)};
    finish(event, outcome);
    return outcome;
}

Pipeline::Outcome Pipeline::deal(float amount, std::string_view cause, const Blow& blow) {
    Event event{blow, std::nullopt, {}, unrolled(amount)};
    if (!cause.empty()) {
        const std::optional<CauseId> listed = catalogue_.cause_ids.find(cause);
        event.cause = listed.value_or(unlisted_cause);
        event.cause_name = listed ? catalogue_.cause_ids[*listed] : *host_.unlisted_causes.emplace(cause).first;
        if (!AssetData::of(stats_.assets).library->shelf(AssetKind::DamageCause).ids.find(cause))
            stats_.assumptions.note({Assumption::Kind::Missing,
                                     Assumption::Remedy::Base,
                                     cause,
                                     {},
                                     "damage cause",
                                     "it is a cause with no parent"});
    }
    Outcome outcome;
    finish(event, outcome);
    return outcome;
}

// The guard, armour, the host's stages and the sequence each take the amount that the one before has left, and the
// breakdown keeps them all. Only the last is rounded.
void Pipeline::finish(Event& event, Outcome& outcome) {
    const Blow& blow = event.blow;
    if (!stats_.vitals.can_be_hurt(blow.target)) return;
    if (event.cause && *event.cause != unlisted_cause) stats_.assumptions.note(catalogue_.causes[*event.cause].assumed);

    DamageBreakdown& breakdown = event.breakdown;
    breakdown.after_block = block(event);
    breakdown.after_resistance =
        event.cause ? armor.resist(blow.target, *event.cause, breakdown.after_block) : breakdown.after_block;
    const std::optional<float> staged = run_host_stages(event);
    if (!staged) return;
    breakdown.after_stages = *staged;
    breakdown.after_sequence =
        event.lead && breakdown.after_stages > 0 ? count_in_sequence(event) : breakdown.after_stages;

    const float amount = positive_zero(std::round(std::max(breakdown.after_sequence, 0.0F)));
    const bool blocked = event.blocked_by != nullptr;
    const EntityTable& entities = stats_.core.entities;
    stats_.core.emit(hits_, Hit{.source = dealer_of(blow),
                                .target = entities.handle(blow.target),
                                .cause = event.cause_name,
                                .amount = amount,
                                .blocked = blocked,
                                .first = !outcome.landed,
                                .origin = blow.origin,
                                .moment = time_.moment(),
                                .breakdown = breakdown,
                                .source_uuid = blow.source ? entities.uuid(*blow.source) : blow.owner,
                                .target_uuid = entities.uuid(blow.target)});
    outcome = {true, outcome.blocked || blocked};
    stats_.vitals.damage(blow.target, amount, blow.source, blow.owner);
    if (blocked && stats_.vitals.alive(blow.target)) charge_for_block(event);
}

float Pipeline::block(Event& event) const {
    const Blow& blow = event.blow;
    const GuardDef* guard = guards.get(blow.target);
    if (!guard || !blow.source || !event.cause) return event.breakdown.after_enhancement;

    const std::optional<float> factor = factor_for(guard->factors, *event.cause);
    const std::optional<float> angled =
        guard->arc.contains(blow.bearing) ? factor_for(guard->angled_factors, *event.cause) : std::nullopt;
    if (!guard->factors.empty() || angled) event.blocked_by = guard;
    return saturate(saturate(event.breakdown.after_enhancement * factor.value_or(1)) * angled.value_or(1));
}

std::optional<float> Pipeline::run_host_stages(const Event& event) {
    if (host_.stages.empty()) return event.breakdown.after_resistance;
    if (stage_depth_ == deepest_stage)
        throw UsageError(fmt::format("damage stages deal damage more than {} deep", deepest_stage));
    const Scoped deeper{stage_depth_, stage_depth_ + 1};
    StoreCore& core = stats_.core;
    const auto locked = core.lock(StoreCore::Lock::Entities);

    const Blow& blow = event.blow;
    PendingDamage pending{core.store,
                          dealer_of(blow),
                          core.entities.handle(blow.target),
                          event.cause_name,
                          blow.origin,
                          event.blocked_by != nullptr,
                          event.breakdown.after_resistance};
    // NOLINTNEXTLINE(modernize-loop-convert): a stage may add a stage
    for (std::size_t index = 0, count = host_.stages.size(); index < count && !pending.cancelled; ++index) {
        host_.stages[index](pending);
        require_finite(pending.amount);
    }
    // A stage may have killed the target, or shielded it.
    if (pending.cancelled || !stats_.vitals.can_be_hurt(blow.target)) return std::nullopt;
    return pending.amount;
}

float Pipeline::count_in_sequence(const Event& event) {
    const Blow& blow = event.blow;
    const std::uint32_t earlier = blow.earlier_hits ? (*blow.earlier_hits)++ : 0;
    for (const GainOnHit& gain : blow.gains) {
        const float multiplier = earlier < gain.multipliers.size() ? gain.multipliers[earlier] : gain.later_multiplier;
        if (blow.source)
            stats_.table.write(*blow.source, gain.stat, Operation::Add, saturate(gain.amount * multiplier));
    }
    if (earlier == 0) return event.breakdown.after_stages;
    const float lost = saturate(event.lead->sequence_step * static_cast<float>(earlier));
    return saturate(event.breakdown.after_stages * std::max(saturate(1 - lost), event.lead->sequence_minimum));
}

void Pipeline::charge_for_block(const Event& event) {
    const Blow& blow = event.blow;
    const GuardDef& guard = *event.blocked_by;
    const auto &life = stats_.catalogue.life, &stamina = stats_.catalogue.stamina;
    if (guard.cost && life && stamina) {
        const float most_health = stats_.table.bounds(blow.target, *life).max;
        const float damage_per_point =
            guard.cost->is_share_of_health ? saturate(guard.cost->value * most_health) : guard.cost->value;
        const float attack_drain = event.lead ? blow.stamina_drain : 1;
        // The guard's multiplier replaces the attack's, unless it is the default of 1.
        const float drain = guard.stamina_drain != 1 ? guard.stamina_drain : attack_drain;
        if (damage_per_point != 0)
            stats_.table.write(blow.target, *stamina, Operation::Add,
                               -saturate(saturate(event.breakdown.after_penalty / damage_per_point) * drain));
    }
    if (on_block && blow.source) on_block(blow.target, *blow.source);
}

}  // namespace tickwell::detail
