#include <algorithm>
#include <limits>

#include "core/scoped.hpp"
#include "npc/read_combat.hpp"
#include "npc/role_checks.hpp"
#include "stats/facts.hpp"
#include "stats/read_conditions.hpp"

namespace tickwell::detail {
namespace {

using Sensed = std::optional<SensorDef::Form>;
using Logic = sense::Logic::Kind;
constexpr double unlimited = std::numeric_limits<double>::max();

struct SensorTypes : NodeTypes<SensorDef::Form> {};
struct FilterTypes : NodeTypes<SensorDef::Form> {};

Sensed logic(Logic kind, Sensors parts) { return parts.empty() ? Sensed{} : sense::Logic{kind, std::move(parts)}; }

/// Only a state that must hold can lend its name to a `.Sub`.
Sensors read_alternatives(RoleReader& reader, Fields& fields, const Key& key, bool many) {
    const Scoped unchanged{reader.enclosing_state, reader.enclosing_state};
    return read_sensors(reader, fields, key, many);
}

Sensed read_state_sensor(RoleReader& reader, Fields& fields) {
    const Json* name = fields.value(required("State", "Main, Main.Sub or .Sub"), Json::Type::Text);
    const State state = name ? reader.state(*name, false) : State{};
    reader.enclosing_state = state.main;
    return sense::InState{state};
}

Label read_tested_name(RoleReader& reader, Fields& fields, std::string_view what) {
    const Label name = reader.label(fields, required("Name", what));
    if (fields.has("Name")) reader.loader.scratch<NameUses>().tested.emplace_back(name, fields.at("Name"));
    return name;
}

Sensed read_flag_sensor(RoleReader& reader, Fields& fields) {
    return sense::RoleFlag{read_tested_name(reader, fields, "the flag"),
                           fields.boolean({"Set", "Whether it must be set. True by default."}, true)};
}

Sensed read_timer_sensor(RoleReader& reader, Fields& fields) {
    return sense::Timer{
        read_tested_name(reader, fields, "the timer"),
        fields.choice({"State", "Any by default."}, TimerState::Any, {"Stopped", "Running", "Paused", "Any"}),
        reader.range(fields, {"TimeRemainingRange", "In seconds."}, {{0}, {unlimited}})};
}

Sensed read_alarm_sensor(RoleReader& reader, Fields& fields) {
    return sense::Alarm{
        read_tested_name(reader, fields, "the alarm"),
        fields.choice(required("State", "Unset, Set or Passed"), AlarmState::Passed, {"Unset", "Set", "Passed"}),
        fields.boolean({"Clear", "Unsets an alarm that has passed."})};
}

Sensed read_time_sensor(RoleReader& reader, Fields& fields) {
    return sense::TimeOfDay{
        reader.range(fields, {"Period", "Two hours, from and to. It may wrap round midnight."}, {{0}, {24}}, true),
        fields.boolean({"ScaleDayTimeRange", "6 means sunrise and 18 sunset. True by default."}, true)};
}

Label read_target_name(RoleReader& reader, Fields& fields) {
    return reader.label(fields, {"TargetSlot", "The slot that gets the entity behind it."});
}

Sensed read_damage_sensor(RoleReader& reader, Fields& fields) {
    return sense::Damage{fields.boolean({"Combat", "Damage by an attacker counts. True by default."}, true),
                         fields.boolean({"Other", "Damage with no attacker counts."}),
                         read_target_name(reader, fields)};
}

Sensed read_beacon_sensor(RoleReader& reader, Fields& fields) {
    return sense::Message{
        true, reader.role.beacons.emplace_back(reader.label(fields, required("Message", "the message's name"))),
        reader.number(fields, {"Range", "To the entity that the message is about. 64 by default."}, 64),
        read_target_name(reader, fields), fields.boolean({"ConsumeMessage", "True by default."}, true)};
}

Sensed read_stimulus_sensor(RoleReader& reader, Fields& fields, Stimulus::Kind kind) {
    const Label type = reader.catalogue.labels.intern(
        stimulus_label(kind, fields.text({"EventType", "Damage by default."}, "Damage")));
    const Number range = reader.number(fields, {"Range", "To where it happened. 64 by default."}, 64);
    reader.catalogue.stimulus_range =
        std::max(reader.catalogue.stimulus_range, range.random ? unlimited : range.constant);
    return sense::Message{false, reader.role.stimuli.emplace_back(type), range, read_target_name(reader, fields), true};
}

Sensed read_coin_sensor(RoleReader& reader, Fields& fields) {
    return sense::Coin{reader.range(fields, required("TrueDurationRange", "seconds for which it matches"), {}),
                       reader.range(fields, required("FalseDurationRange", "seconds for which it does not"), {}),
                       reader.add_cells(ClearedBy::RoleChange, 2)};
}

Sensors read_own_filters(RoleReader& reader, Fields& fields) {
    return read_filters(reader, fields, {"Filters", "The entity must pass them all."});
}

Sensed read_target_sensor(RoleReader& reader, Fields& fields) {
    return sense::Target{reader.label(fields, {"TargetSlot", "LockedTarget by default."}, locked_target),
                         reader.number(fields, {"Range", "Unlimited by default."}, unlimited),
                         read_own_filters(reader, fields)};
}

Sensed read_nearby_sensor(RoleReader& reader, Fields& fields, bool mobs) {
    return sense::Nearby{
        reader.number(fields, required("Range", "how far it looks"), 0),
        !mobs || fields.boolean({"GetPlayers", "Players count."}),
        mobs && fields.boolean({"GetNPCs", "NPCs count. True by default."}, true),
        mobs && fields.boolean({"ExcludeOwnType", "NPCs of this role do not count. True by default."}, true),
        fields.boolean({"LockOnTarget", "Puts the nearest into LockedTarget."}),
        read_own_filters(reader, fields)};
}

Sensed read_item_filter(RoleReader& /*reader*/, Fields& fields) {
    const int hand = fields.choice({"Hand", "Both by default."}, 0, {"Both", "Main", "OffHand"});
    sense::ItemInHand filter{{}, hand != 2, hand != 1};
    for (const Json* item : fields.texts(required("Items", "ids, in which * stands for anything")))
        filter.patterns.push_back(fold(item->text));
    return filter;
}

Sensed read_stat_filter(RoleReader& reader, Fields& fields) {
    const auto part = [&](const Key& key, StatPart fallback) {
        return fields.choice(key, fallback, {"Value", "Min", "Max"});
    };
    return sense::StatRatio{reader.stat(fields, required("Stat", "the stat above the line"), "this never passes"),
                            reader.stat(fields, required("RelativeTo", "the stat below the line"), "this never passes"),
                            part({"StatTarget", "Value by default."}, StatPart::Value),
                            part({"RelativeToTarget", "Max by default."}, StatPart::Max),
                            reader.range(fields, required("ValueRange", "where the ratio must lie"), {})};
}

const SensorTypes& sensor_types(Loader& loader) {
    auto& types = loader.scratch<SensorTypes>();
    if (!types.empty()) return types;
    using R = RoleReader&;
    types.insert({
        {"Any", [](R, Fields&) { return sense::Constant{{1}}; }},
        {"Switch",
         [](R reader, Fields& fields) {
             return sense::Constant{reader.truth(fields, required("Switch", "true or false"), false)};
         }},
        {"And",
         [](R reader, Fields& fields) {
             return logic(Logic::And, read_sensors(reader, fields, required("Sensors", "all must match"), true));
         }},
        {"Or",
         [](R reader, Fields& fields) {
             return logic(Logic::Or, read_alternatives(reader, fields, required("Sensors", "one must match"), true));
         }},
        {"Not",
         [](R reader, Fields& fields) {
             return logic(Logic::Not,
                          read_alternatives(reader, fields, required("Sensor", "it must not match"), false));
         }},
        {"State", read_state_sensor},
        {"Flag", read_flag_sensor},
        {"Timer", read_timer_sensor},
        {"Alarm", read_alarm_sensor},
        {"Time", read_time_sensor},
        {"Age",
         [](R reader, Fields& fields) {
             return sense::Age{reader.span_range(fields, required("AgeRange", "two ISO 8601 durations of game time"))};
         }},
        {"Damage", read_damage_sensor},
        {"Beacon", read_beacon_sensor},
        {"BlockChange",
         [](R reader, Fields& fields) { return read_stimulus_sensor(reader, fields, Stimulus::Kind::Block); }},
        {"EntityEvent",
         [](R reader, Fields& fields) { return read_stimulus_sensor(reader, fields, Stimulus::Kind::Entity); }},
        {"Random", read_coin_sensor},
        {"HasInteracted", [](R, Fields&) { return sense::HasInteracted{}; }},
        {"Self", [](R reader,
                    Fields& fields) { return sense::Target{no_index, {unlimited}, read_own_filters(reader, fields)}; }},
        {"Target", read_target_sensor},
        {"Player", [](R reader, Fields& fields) { return read_nearby_sensor(reader, fields, false); }},
        {"Mob", [](R reader, Fields& fields) { return read_nearby_sensor(reader, fields, true); }},
    });
    for (const auto& [name, factory] : loader.registry().sensors)
        types[name] = [&factory = factory](R reader, Fields& fields) {
            reader.role.uses_values = reader.role.needs_nearest = true;
            return sense::Host{fields.describing() ? Sensor{}
                                                   : fields.build(factory, reader.scope().resolve_all(fields.json()))};
        };
    return types;
}

const FilterTypes& filter_types(Loader& loader) {
    auto& types = loader.scratch<FilterTypes>();
    if (!types.empty()) return types;
    using R = RoleReader&;
    types.insert({
        {"And",
         [](R reader, Fields& fields) {
             return logic(Logic::And, read_filters(reader, fields, required("Filters", "all must pass")));
         }},
        {"Or",
         [](R reader, Fields& fields) {
             return logic(Logic::Or, read_filters(reader, fields, required("Filters", "one must pass")));
         }},
        {"Not",
         [](R reader, Fields& fields) {
             return logic(Logic::Not, read_filters(reader, fields, required("Filter", "it must not pass"), false));
         }},
        {"Flag", read_flag_sensor},
        {"ItemInHand", read_item_filter},
        {"Stat", read_stat_filter},
    });
    add_group_filters(types);
    return types;
}

Sensors read_sensing(RoleReader& reader, Fields& owner, const Key& key, bool many, std::string_view place,
                     const NodeTypes<SensorDef::Form>& types) {
    Sensors sensors;

    const auto read = [&](Fields& fields) {
        const Cell once = reader.once(fields);
        const auto unknown = [&](const Json& type) {
            if (reader.loader.registry().sensors.contains(std::string{type.text}))
                reader.loader.warn(type.span, "unknown-type",
                                   quote(type.text) + " is a sensor, and cannot be a filter");
            return sense::StandIn{add_stand_in(reader.loader, type, reader.scope().peek_all(fields.json())), false};
        };
        Sensed form;
        const Assumed assumed = reader.loader.assuming([&] { form = read_typed(reader, fields, types, unknown); });
        if (!form) return;
        // A leaf keeps its values worked out, for `why` to show.
        const bool as_written =
            fields.has("Sensors") || fields.has("Sensor") || fields.describing() || fields.json().span.source->quiet;
        sensors.push_back({once, assumed, std::move(*form),
                           as_written ? &fields.json() : &reader.scope().resolve_all(fields.json())});
    };
    const auto missing = [&](const Json& id, Assumed assumed) {
        // That the file is missing is the one thing to tell, and a flag of its name settles that too.
        StandInUse use = add_stand_in(reader.loader, id, id);
        use.assumed = assumed;
        sensors.push_back({.form = sense::StandIn{std::move(use), true}, .source = &id});
    };
    reader.nodes(owner, key, {place, read, missing}, many);
    return sensors;
}

}  // namespace

Sensors read_sensors(RoleReader& reader, Fields& owner, const Key& key, bool many) {
    return read_sensing(reader, owner, key, many, "Sensor", sensor_types(reader.loader));
}

Sensors read_filters(RoleReader& reader, Fields& owner, const Key& key, bool many) {
    return read_sensing(reader, owner, key, many, "Filter", filter_types(reader.loader));
}

}  // namespace tickwell::detail
