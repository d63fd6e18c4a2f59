// Steps that last until the button is released.

#include <fast_float/fast_float.h>
#include <fmt/format.h>

#include <ranges>

#include "damage/read_damage.hpp"
#include "interactions/step_types.hpp"

namespace tickwell::detail {

namespace {

/// Takes a stance until the release, or for `longest`. One of no length still turns its flag on and off.
Move hold(StepRun& run, Stance stance, Duration longest) {
    run.runner.strands.take_stance(run.strand, stance);
    const Duration released_at = run.strand.context.of_projectile ? run.moment() : run.strand.chain->released_at;
    const Duration until = std::min(released_at, later(run.moment(), longest));
    if (until <= run.moment()) return run.step.behaviour->resume(run);
    return until == max_duration ? Move::sleep() : Move::wait(until);
}

void pass_over_interruptions(StepFields& reading) {
    reading.pass_over("FailOnDamage", "being hurt did not end it");
    reading.pass_over("Delay", "being hurt did not set it back");
    reading.pass_over("Forks", "no other button did anything while it was held");
    reading.pass_over("CancelOnOtherClick", "another button was refused, and did not end it");
}

std::optional<Duration> parse_seconds(std::string_view text) {
    double seconds = 0;
    const auto [end, error] = fast_float::from_chars(text.data(), text.data() + text.size(), seconds);
    const bool is_number = error == std::errc{} && end == text.data() + text.size() && std::isfinite(seconds);
    return is_number && seconds >= 0 ? std::optional{from_seconds(seconds)} : std::nullopt;
}

struct Charging final : Behaviour {
    struct Level {
        Duration held;
        std::string_view key;
        const Step* branch;
    };

    explicit Charging(StepFields& reading) {
        const auto read_level = [&](Fields& by_time, const Key& key, const Span& where) {
            if (key.name.starts_with('$')) return;
            const Step* branch = reading.link(by_time, key, Takes::Interaction);
            if (const auto held = parse_seconds(key.name))
                levels.push_back({*held, key.name, branch});
            else if (!by_time.describing())
                reading.loader.error(where, "bad-value", fmt::format("{} is not a number of seconds", quote(key.name)));
        };
        reading.fields.entries({"Next", "By seconds held. The greatest that is reached runs."}, read_level);
        std::ranges::stable_sort(levels, {}, &Level::held);
        const bool is_endless =
            reading.fields.boolean({"AllowIndefiniteHold", "Otherwise it lets go at the greatest key."});
        if (is_endless)
            longest = max_duration;
        else if (!levels.empty())
            longest = levels.back().held;
        pass_over_interruptions(reading);
        reading.reader.link(reading.fields, {"Failed", "Tickwell never takes this branch."}, Takes::Interaction);
    }

    Move start(StepRun& run) const override { return hold(run, Stance::Charging, longest); }
    Move resume(StepRun& run) const override {
        run.runner.strands.leave_stance(run.strand);
        const auto beyond = std::ranges::upper_bound(levels, run.moment() - run.strand.began, {}, &Level::held);
        if (beyond == levels.begin()) return Move::branch(nullptr, {});
        return Move::branch(std::prev(beyond)->branch, std::prev(beyond)->key);
    }
    void outline(const Step& step, Outline& outline) const override {
        for (const Level& level : levels) outline.found.holds.push_back(level.held);
        Behaviour::outline(step, outline);
    }

    std::vector<Level> levels;
    Duration longest{};
};

struct Wielding final : Behaviour {
    /// Its position, once its guard is broken.
    static constexpr std::uint32_t broken = 1;

    explicit Wielding(StepFields& reading)
        : blocked(reading.link({"BlockedInteractions", "The root that each block starts."}, Takes::Root)) {
        Fields& fields = reading.fields;
        definition.factors = read_by_cause(fields, {"DamageModifiers", "Factors on damage from any side, by cause."});
        fields.object({"AngledWielding", "A guard against some bearings only."}, Keys::Open, [&](Fields& angled) {
            definition.arc = read_arc(angled);
            definition.angled_factors = read_by_cause(angled, {"DamageModifiers", "Factors, by cause."});
        });
        fields.object({"StaminaCost", "Without it, blocking is free."}, Keys::Open, [&](Fields& cost) {
            if (!cost.describing() && !cost.loader().shelf(AssetKind::Stat).ids.find("Stamina"))
                cost.loader().warn(cost.json().span, "ignored-value",
                                   "blocking is free, since no pack has the stat `Stamina`");
            definition.cost = {
                cost.choice({"CostType", "What Value is."}, true, {"Damage", "MaxHealthPercentage"}),
                cost.number({"Value", "The damage that one point of Stamina stops."}, GuardDef::Cost{}.value)};
        });
        definition.stamina_drain = read_stamina_drain(fields, "BlockedEffects").value_or(1);
        pass_over_interruptions(reading);
    }

    Move start(StepRun& run) const override {
        const std::optional<EffectIndex> breaker = run.runner.stamina_broken;
        const bool is_broken = breaker && run.runner.effects.effects.has(run.user, *breaker);
        if (is_broken) run.position = broken;
        return hold(run, Stance::Guarding, is_broken ? Duration{} : max_duration);
    }
    Move resume(StepRun& run) const override {
        run.runner.strands.leave_stance(run.strand);
        return run.position == broken ? run.fail() : Behaviour::resume(run);
    }
    [[nodiscard]] const GuardDef* guard() const override { return &definition; }
    [[nodiscard]] const Step* on_block() const override { return blocked; }
    void outline(const Step& step, Outline& outline) const override {
        outline.found.guards = true;
        Behaviour::outline(step, outline);
    }

    GuardDef definition;
    const Step* blocked;
};

}  // namespace

void break_guards(Runner& runner, Slot slot) {
    std::vector<Strand*> guards;
    runner.strands.for_each(slot, [&](Strand& strand) {
        if (strand.stance == Stance::Guarding) guards.push_back(&strand);
    });
    for (const auto& oldest : std::views::reverse(guards)) {
        Strand& guard = *oldest;
        runner.strands.leave_stance(guard);
        guard.frame.position = Wielding::broken;
        runner.wake(guard);
    }
}

void add_held_steps(StepTypes& types) {
    types["Charging"] = {StepType::Shape::Own, read_as<Charging>};
    types["Wielding"] = {StepType::Shape::Instant, read_as<Wielding>};
}

}  // namespace tickwell::detail
