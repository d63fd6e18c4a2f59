// A root's cooldown, and the steps that test and change cooldowns.

#include "interactions/step_types.hpp"

namespace tickwell::detail {

namespace {

Duration read_signed_seconds(Fields& fields, const Key& key) {
    const Json* value = fields.value(key, Json::Type::Number);
    const double longest = to_seconds(max_duration);
    return value ? from_seconds(std::clamp(value->number, -longest, longest)) : Duration{};
}

std::optional<TimerName> read_timer_name(Fields& fields, const Key& key) {
    const std::string_view id = fields.text(key);
    if (id.empty()) return std::nullopt;
    fields.loader().catalogue<InteractionCatalogue>().timer_names.emplace(name_timer(id).key, id);
    return name_timer(id);
}

std::optional<CooldownDef> read_cooldown(StepFields& reading, Fields& owner) {
    std::optional<CooldownDef> result;
    owner.object({"Cooldown", "How often it can be started."}, Keys::Open, [&](Fields& fields) {
        CooldownDef& cooldown = result.emplace();
        cooldown.source = &fields.json();
        cooldown.timer = read_timer_name(fields, {"Id", "Those with one Id share a timer. The root's id by default."});
        cooldown.length = std::max(read_signed_seconds(fields, {"Cooldown", "Seconds, from the start."}), Duration{});
        const Key charges{"Charges", "Entry k is the seconds that a charge takes to return while k are held."};
        for (const Json* entry : fields.list(charges, fields.shape_of(Json::Type::Number)))
            if (fields.expect(*entry, Json::Type::Number))
                cooldown.charges.push_back(from_seconds(std::clamp(entry->number, 0.0, to_seconds(max_duration))));
        if (const Json* flag =
                fields.value({"InterruptRecharge", "Each use starts the recharge anew."}, Json::Type::Boolean))
            cooldown.interrupts_recharge = flag->boolean;
        cooldown.skips_reset = fields.boolean({"SkipCooldownReset", "A start does not make the timer."});
        reading.pass_over(fields, "ClickBypass", "a fresh click had to wait for the cooldown too");
    });
    return result;
}

struct CooldownCondition final : Behaviour {
    explicit CooldownCondition(StepFields& reading)
        : timer(read_timer_name(reading.fields, required("Id", "the timer that must be ready")).value_or(TimerName{})) {
    }

    [[nodiscard]] bool only_decides() const override { return true; }
    Move start(StepRun& run) const override {
        return run.decide(run.runner.cooldowns.ready_at(run.user, timer.key, run.moment()) == run.moment());
    }

    TimerName timer;
};

template <auto restart>
struct RestartCooldown final : Behaviour {
    explicit RestartCooldown(StepFields& reading)
        : given(read_cooldown(reading, reading.fields).value_or(CooldownDef{})) {}

    Move start(StepRun& run) const override {
        (run.runner.cooldowns.*restart)(run.user, given, *run.strand.context.root, run.moment());
        return run.succeed();
    }

    CooldownDef given;
};

struct IncrementCooldown final : Behaviour {
    explicit IncrementCooldown(StepFields& reading)
        : timer(read_timer_name(reading.fields, {"Id", "The timer. That of the chain's root by default."})) {
        Fields& fields = reading.fields;
        constexpr int most = std::numeric_limits<int>::max();
        change.time = read_signed_seconds(fields, {"Time", "Seconds to add to the time left."});
        change.charges = fields.integer({"Charge", "Charges to add."}, 0, -most, most);
        change.charge_time =
            read_signed_seconds(fields, {"ChargeTime", "Seconds to take from the recharge's progress."});
        change.interrupts_recharge = fields.boolean({"InterruptRecharge", "Adding charges starts the recharge anew."});
    }

    Move start(StepRun& run) const override {
        run.runner.cooldowns.change(run.user, timer.value_or(run.strand.context.root->timer).key, change, run.moment());
        return run.succeed();
    }

    std::optional<TimerName> timer;
    CooldownChange change;
};

}  // namespace

std::optional<CooldownDef> read_root_cooldown(StepFields& reading) {
    std::optional<CooldownDef> cooldown = read_cooldown(reading, reading.fields), of_mode;
    reading.fields.object(
        {"Settings", "By game mode. Tickwell takes Adventure's for all."}, Keys::Open, [&](Fields& modes) {
            modes.object("Adventure", Keys::Open, [&](Fields& mode) { of_mode = read_cooldown(reading, mode); });
        });
    if (!of_mode) return cooldown;
    if (!cooldown) cooldown.emplace();
    cooldown->source = of_mode->source;
    cooldown->length = of_mode->length;
    if (of_mode->timer) cooldown->timer = of_mode->timer;
    if (!of_mode->charges.empty()) cooldown->charges = of_mode->charges;
    return cooldown;
}

void add_cooldown_steps(StepTypes& types) {
    using enum StepType::Shape;
    types["CooldownCondition"] = {Instant, read_as<CooldownCondition>};
    types["TriggerCooldown"] = {Waits, read_as<RestartCooldown<&Cooldowns::trigger>>};
    types["ResetCooldown"] = {Waits, read_as<RestartCooldown<&Cooldowns::reset>>};
    types["IncrementCooldown"] = {Instant, read_as<IncrementCooldown>};
}

}  // namespace tickwell::detail
