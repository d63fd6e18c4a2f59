// The steps that find targets and hurt them.

#include <ranges>
#include <set>

#include "damage/read_damage.hpp"
#include "interactions/step_types.hpp"
#include "stats/read_conditions.hpp"

namespace tickwell::detail {

namespace {

/// An entry of HitEntityRules.
struct HitRule {
    struct Matcher {
        bool asks_vulnerable, inverted;
    };

    [[nodiscard]] bool matches(const Facts& facts, Slot slot) const {
        return std::ranges::all_of(matchers, [&](const Matcher& matcher) {
            const bool is_flagged =
                facts.has(slot, Mark::InvulnerableByFlag) || facts.has(slot, Mark::InvulnerableByRole);
            return (matcher.asks_vulnerable ? !is_flagged : facts.has(slot, Mark::Player)) != matcher.inverted;
        });
    }

    std::vector<Matcher> matchers{};
    const Step* root = nullptr;
};

struct SelectorStep final : Behaviour {
    /// Its position, if it is to fail at its end.
    static constexpr std::uint32_t found_nothing = 1;

    explicit SelectorStep(StepFields& reading)
        : on_hit(reading.link({"HitEntity", "The root that is forked for each entity found."}, Takes::Root)) {
        Fields& fields = reading.fields;
        fields.objects({"HitEntityRules", "The last that matches replaces HitEntity."}, Keys::Open,
                       [&](Fields& rule) { read_rule(reading, rule); });
        const bool looks_for_blocks = reading.reader.link(fields, {"HitBlock", "No block is ever found."}, Takes::Root);

        enum class FailOn : std::uint8_t { Neither, Entity, Block, Either };
        const FailOn fail_on = fields.choice({"FailOn", "It fails if it finds none of this kind."}, FailOn::Neither,
                                             {"Neither", "Entity", "Block", "Either"});
        needs_entity = (fail_on == FailOn::Entity || fail_on == FailOn::Either) && (on_hit || !rules.empty());
        needs_block = (fail_on == FailOn::Block || fail_on == FailOn::Either) && looks_for_blocks;

        const Factory<Selector>& factory = reading.loader.registry().selector;
        fields.object({"Selector", "Its shape, which only a host with geometry reads."}, Keys::Open,
                      [&](Fields& shape) {
                          if (factory && !shape.describing()) host = shape.build(factory, shape.json());
                      });
    }

    void read_rule(StepFields& reading, Fields& fields) {
        HitRule rule{.root = reading.link(fields, {"Next", "The root to fork."}, Takes::Root)};
        fields.objects({"Matchers", "All must hold."}, Keys::Open, [&](Fields& matcher) {
            rule.matchers.push_back(
                {matcher.choice(required("Type", "Player or Vulnerable"), false, {"Player", "Vulnerable"}),
                 matcher.boolean({"Invert", "It must not hold."})});
        });
        rules.push_back(std::move(rule));
    }

    /// Calls `visit(Identity, float bearing)` for each entity that it finds.
    template <class Visit>
    void find(const StepRun& run, const Visit& visit) const {
        const EntityTable& entities = run.runner.core.entities;
        if (!host) {
            for (const Identity target : run.strand.chain->targets)
                if (entities.is_live(target) && target.slot != run.user) visit(target, run.strand.context.bearing);
            return;
        }
        std::set<Slot> seen{run.user};
        for (const auto& [entity, bearing] : run.ask_host(host))
            if (entities.contains(entity) && seen.insert(entity.index).second)
                visit(entities.identity(entity.index), require_finite(bearing));
    }

    [[nodiscard]] const Step* root_for(const Facts& facts, Slot target) const {
        for (const auto& rule : std::views::reverse(rules))
            if (rule.matches(facts, target)) return rule.root;
        return on_hit;
    }

    Move start(StepRun& run) const override {
        Runner& runner = run.runner;
        Strand::Context hit = run.strand.context;
        hit.occupation = Occupation::None;
        hit.sweep = &runner.strands.add_sweep();
        // The step counts as one of the sweep's users, so that forks which end meanwhile do not give it back.
        ++hit.sweep->strands;
        bool found_any = false;
        find(run, [&](Identity target, float bearing) {
            found_any = true;
            hit.target = target;
            hit.bearing = bearing;
            const Step* root = runner.is_living(target) ? root_for(runner.stats.facts, target.slot) : nullptr;
            if (root) runner.fork(run.strand, *root, hit, "HitEntity");
        });
        runner.strands.leave(*hit.sweep);
        if (needs_entity && !found_any && runner.predicts()) return Move::wait(max_duration);
        if (needs_block || (needs_entity && !found_any)) run.position = found_nothing;
        return run.succeed();
    }
    Move resume(StepRun& run) const override {
        return run.position == found_nothing ? run.fail() : Behaviour::resume(run);
    }

    const Step* on_hit;
    std::vector<HitRule> rules;
    bool needs_entity = false, needs_block = false;
    Selector host;
};

struct DamageEntity final : Behaviour {
    /// What an entry of AngledDamage may replace.
    struct Strike {
        std::optional<Calculator> calculator;
        std::optional<float> stamina_drain;
        const Step* next = nullptr;
    };

    explicit DamageEntity(StepFields& reading)
        : usual(read_strike(reading, reading.fields)),
          on_blocked(
              reading.link({"Blocked", "What runs in place of Next if the hit is blocked."}, Takes::Interaction)),
          run_time(read_run_time(reading.fields)) {
        Fields& fields = reading.fields;
        reading.step.failed = reading.link({"Failed", "What runs if nothing was dealt."}, Takes::Interaction);
        fields.objects({"AngledDamage", "The first entry that has the attacker's bearing replaces what it gives."},
                       Keys::Open,
                       [&](Fields& entry) { angled.emplace_back(read_arc(entry), read_strike(reading, entry)); });
        fields.objects({"EntityStatsOnHit", "What the attacker gains."}, Keys::Open,
                       [&](Fields& entry) { read_gain(entry); });
        reading.pass_over("TargetedDamage", "no hit-box was named");
        reading.reader.memory.after_stats.emplace_back(
            [this](const StatCatalogue& stats) { drop_broken_stats(gains, stats); });
    }

    static Strike read_strike(StepFields& reading, Fields& fields) {
        return {read_calculator(fields), read_stamina_drain(fields, "DamageEffects"),
                reading.link(fields, {"Next", "What runs after a hit."}, Takes::Interaction)};
    }

    void read_gain(Fields& fields) {
        const Json* name = fields.value(required("EntityStatId", "the stat that it gains"), Json::Type::Text);
        GainOnHit gain{.amount = fields.number({"Amount", "For the first hit of a sweep."})};
        const Key by_hit{"MultipliersPerEntitiesHit", "Factors for the first hit of a sweep, the second, and so on."};
        if (fields.has(by_hit.name)) gain.multipliers.clear();
        for (const Json* factor : fields.list(by_hit, fields.shape_of(Json::Type::Number)))
            if (fields.expect(*factor, Json::Type::Number)) gain.multipliers.push_back(saturate(factor->single));
        gain.later_multiplier =
            fields.number({"MultiplierPerExtraEntityHit", "The factor after those."}, gain.later_multiplier);

        const auto stat =
            name ? refer_to_stat(fields.loader(), name->text, name->span, "this is dropped") : std::nullopt;
        if (!stat) return;
        gain.stat = *stat;
        gains.push_back(std::move(gain));
    }

    [[nodiscard]] const Strike& strike_from(float bearing) const {
        for (const auto& [arc, strike] : angled)
            if (arc.contains(bearing)) return strike;
        return usual;
    }

    Move start(StepRun& run) const override {
        const Strand::Context& context = run.strand.context;
        const Strike& strike = strike_from(context.bearing);
        const std::optional<Calculator>& calculator = strike.calculator ? strike.calculator : usual.calculator;
        const std::optional<Slot> target = run.target();
        if (!target || !calculator) return run.fail();

        const Blow blow{.target = *target,
                        .source = run.user,
                        .origin = context.of_projectile ? DamageOrigin::Projectile : DamageOrigin::Strike,
                        .bearing = context.bearing,
                        .broken_weapon = run.strand.chain->tool.broken,
                        .length = run_time,
                        .earlier_hits = context.sweep ? &context.sweep->hits : nullptr,
                        .gains = gains,
                        .stamina_drain = strike.stamina_drain.value_or(usual.stamina_drain.value_or(1))};
        const Pipeline::Outcome outcome = run.runner.pipeline.strike(*calculator, blow);
        if (!outcome.landed) return run.fail();
        if (outcome.blocked) return Move::branch(on_blocked, "Blocked");
        return Move::branch(strike.next ? strike.next : usual.next, "Next");
    }

    void outline(const Step& step, Outline& outline) const override {
        if (usual.calculator && !usual.calculator->amounts.empty()) {
            const float factor = usual.calculator->per_second ? to_float(to_seconds(run_time)) : 1;
            auto& blow = outline.found.blows.emplace_back();
            for (const auto& [cause, amount] : usual.calculator->amounts)
                blow.push_back({outline.damage.cause_ids[cause], saturate(amount * factor)});
        }
        Behaviour::outline(step, outline);
    }

    Strike usual;
    const Step* on_blocked;
    /// It is not waited. `Dps` multiplies by it.
    Duration run_time;
    std::vector<std::pair<Arc, Strike>> angled;
    std::vector<GainOnHit> gains;
};

}  // namespace

void add_hit_steps(StepTypes& types) {
    types["Selector"] = {StepType::Shape::Waits, read_as<SelectorStep>};
    types["DamageEntity"] = {StepType::Shape::Own, read_as<DamageEntity>};
}

}  // namespace tickwell::detail
