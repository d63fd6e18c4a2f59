// Sensors that join others, or ask about the role's own states and flags.

#include <fmt/format.h>

#include "npc/sense.hpp"

namespace tickwell::detail {
namespace {

struct SwitchSensor final : Sense {
    /// `Any` is a switch that is always on.
    SwitchSensor(RoleReader& reader, Fields& fields, bool is_any)
        : truth(is_any ? Number{1} : reader.truth(fields, required("Switch", "true or false"), false)) {}

    bool matches(Turn& turn, Slot /*subject*/) const override { return turn.value(truth) != 0; }
    [[nodiscard]] std::string words(const Wording& wording, const Json& /*source*/) const override {
        return wording.value(truth) != 0 ? "always" : "never, since a Switch is off";
    }

    Number truth;
};

struct LogicSensor final : Sense {
    enum class Kind : std::uint8_t { And, Or, Not };

    LogicSensor(Kind its_kind, Sensors its_parts) : kind(its_kind), parts(std::move(its_parts)) {}

    bool matches(Turn& turn, Slot subject) const override {
        if (kind == Kind::And) return turn.passes(parts, subject);
        const bool any = std::ranges::any_of(parts, [&](const SensorDef& part) { return turn.matches(part, subject); });
        return kind == Kind::Or ? any : !any;
    }
    [[nodiscard]] std::string words(const Wording& wording, const Json& /*source*/) const override {
        if (kind == Kind::Not) return "not (" + wording.joined(parts, " and ") + ")";
        return wording.joined(parts, kind == Kind::And ? " and " : " or ");
    }
    [[nodiscard]] std::span<const SensorDef> inner() const override { return parts; }
    [[nodiscard]] bool needs_all_inner() const override { return kind == Kind::And; }
    [[nodiscard]] bool has_several_clauses() const override { return parts.size() > 1; }

    Kind kind;
    Sensors parts;
};

/// One with no parts left, since all are disabled, is left out.
auto logic_of(LogicSensor::Kind kind, decltype(&read_sensors) read_parts, const Key& key) {
    return [=](RoleReader& reader, Fields& fields) -> std::optional<SensePointer> {
        const std::uint32_t outer_state = reader.enclosing_state;
        Sensors parts = read_parts(reader, fields, key, kind != LogicSensor::Kind::Not);
        // Only a state that must hold can lend its name to a `.Sub`.
        if (kind != LogicSensor::Kind::And) reader.enclosing_state = outer_state;
        if (parts.empty()) return std::nullopt;
        return std::make_shared<LogicSensor>(kind, std::move(parts));
    };
}

struct StateSensor final : Sense {
    StateSensor(RoleReader& reader, Fields& fields) {
        if (const Json* name = fields.value(required("State", "Main, Main.Sub or .Sub"), Json::Type::Text))
            state = reader.state(*name, false);
        reader.enclosing_state = state.main;
    }

    bool matches(Turn& turn, Slot /*subject*/) const override { return turn.is_in(state); }
    [[nodiscard]] std::string words(const Wording& wording, const Json& /*source*/) const override {
        const RoleDef& role = *wording.npc.role;
        const std::string main = state.main == no_index ? "" : role.mains[state.main];
        const std::string sub = state.sub == no_index ? "" : "." + role.subs[state.sub];
        return "in the state " + main + sub;
    }
    void explain_miss(const Turn& turn, Miss& miss) const override {
        miss.wants_another_state = state.main != no_index && state.main != turn.npc().state.main;
    }
    [[nodiscard]] std::optional<State> only_state() const override { return state; }

    State state;
};

struct FlagSensor final : Sense {
    FlagSensor(RoleReader& reader, Fields& fields)
        : name(read_tested_name(reader, fields, "the flag")),
          set(fields.boolean({"Set", "Whether it must be set. True by default."}, true)) {}

    bool matches(Turn& turn, Slot subject) const override {
        const NpcState* npc = turn.npcs().states.find(subject);
        const bool is_set = npc && npc->flags.find(name);
        return is_set == set;
    }
    [[nodiscard]] std::string words(const Wording& wording, const Json& /*source*/) const override {
        return fmt::format("the flag {} is {}", wording.name(name), set ? "set" : "not set");
    }

    Label name;
    bool set;
};

/// It starts on or off by chance, and then flips whenever its time is up.
struct RandomSensor final : Sense {
    RandomSensor(RoleReader& reader, Fields& fields)
        : true_seconds(reader.range(fields, required("TrueDurationRange", "seconds for which it matches"), {})),
          false_seconds(reader.range(fields, required("FalseDurationRange", "seconds for which it does not"), {})),
          cells(reader.add_cells(ClearedBy::RoleChange, 2)) {}

    bool matches(Turn& turn, Slot /*subject*/) const override {
        NpcState& npc = turn.npc();
        std::int64_t &is_on = npc.cells[cells], &deadline = npc.cells[cells + 1];
        if (!turn.is_peeking() && turn.is_over(deadline)) {
            turn.changed();
            const bool is_first_time = deadline == 0;
            is_on = static_cast<std::int64_t>(is_first_time ? npc.draw() % 2 == 0 : is_on == 0);
            deadline = turn.deadline_after(is_on != 0 ? true_seconds : false_seconds);
        }
        return is_on != 0;
    }
    [[nodiscard]] std::string words(const Wording& wording, const Json& /*source*/) const override {
        return fmt::format("by chance, in turns of {} on and {} off", wording.seconds(true_seconds),
                           wording.seconds(false_seconds));
    }

    Range true_seconds, false_seconds;
    Cell cells;
};

}  // namespace

void add_logic_senses(SenseTypes& types) {
    using enum LogicSensor::Kind;
    types.sensors["Any"] = sense_of<SwitchSensor>(true);
    types.sensors["Switch"] = sense_of<SwitchSensor>(false);
    types.sensors["And"] = logic_of(And, read_sensors, required("Sensors", "all must match"));
    types.sensors["Or"] = logic_of(Or, read_sensors, required("Sensors", "one must match"));
    types.sensors["Not"] = logic_of(Not, read_sensors, required("Sensor", "it must not match"));
    types.filters["And"] = logic_of(And, read_filters, required("Filters", "all must pass"));
    types.filters["Or"] = logic_of(Or, read_filters, required("Filters", "one must pass"));
    types.filters["Not"] = logic_of(Not, read_filters, required("Filter", "it must not pass"));
    types.sensors["State"] = sense_of<StateSensor>();
    types.sensors["Flag"] = types.filters["Flag"] = sense_of<FlagSensor>();
    types.sensors["Random"] = sense_of<RandomSensor>();
}

}  // namespace tickwell::detail
