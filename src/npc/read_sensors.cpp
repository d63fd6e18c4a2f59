// Finds each sensor's type. One that Tickwell does not have is the host's, or else a stand-in.

#include <fmt/format.h>

#include "npc/role_checks.hpp"
#include "npc/sense.hpp"

namespace tickwell::detail {
namespace {

struct HostSensor final : Sense {
    HostSensor(RoleReader& reader, Fields& fields, const Factory<Sensor>* factory) {
        reader.role.uses_values = reader.role.needs_nearest = true;
        if (!fields.describing()) host = fields.build(*factory, reader.scope().resolve_all(fields.json()));
    }

    bool matches(Turn& turn, Slot /*subject*/) const override {
        if (turn.is_peeking()) return false;
        std::optional<Duration> promise;
        const bool matched = turn.ask_host(host, &promise);
        turn.watch().until(promise.value_or(Duration::zero()));
        return matched;
    }

    Sensor host;
};

struct StandInSensor final : Sense {
    StandInSensor(StandInUse its_use, bool for_a_file) : use(std::move(its_use)), is_missing_file(for_a_file) {}

    bool matches(Turn& turn, Slot /*subject*/) const override { return turn.ask_stand_in(use); }
    [[nodiscard]] std::string words(const Wording& /*wording*/, const Json& /*source*/) const override {
        if (is_missing_file) return fmt::format("the missing file {} matches", use.name);
        return fmt::format("{} matches, which only the game can tell", use.flag_name());
    }
    void explain_miss(const Turn& /*turn*/, Miss& miss) const override {
        miss.text = fmt::format("the stand-in {}, which is off", quote(use.name));
        if (is_missing_file) miss.missing_file = use.name;
    }
    [[nodiscard]] const StandInUse* stand_in(bool /*has_combat*/) const override { return &use; }

    StandInUse use;
    bool is_missing_file;
};

const SenseTypes& sense_types(Loader& loader) {
    auto& types = loader.scratch<SenseTypes>();
    if (!types.sensors.empty()) return types;
    add_logic_senses(types);
    add_time_senses(types);
    add_news_senses(types);
    add_entity_senses(types);
    add_group_senses(types);
    for (const auto& [name, factory] : loader.registry().sensors) types.sensors[name] = sense_of<HostSensor>(&factory);
    return types;
}

SensePointer stand_in_for_type(RoleReader& reader, const Json& type, const Json& node) {
    if (reader.loader.registry().sensors.contains(std::string{type.text}))
        reader.loader.warn(type.span, "unknown-type", quote(type.text) + " is a sensor, and cannot be a filter");
    return std::make_shared<StandInSensor>(add_stand_in(reader.loader, type, reader.scope().peek_all(node)), false);
}

/// A leaf has its values worked out, for `why` to show.
const Json& source_to_show(RoleReader& reader, Fields& fields) {
    const bool is_leaf = !fields.has("Sensors") && !fields.has("Sensor");
    const bool is_shown = !fields.describing() && !fields.json().span.source->quiet;
    return is_leaf && is_shown ? reader.scope().resolve_all(fields.json()) : fields.json();
}

Sensors read_sensing(RoleReader& reader, Fields& owner, const Key& key, bool many, std::string_view place,
                     const NodeTypes<SensePointer>& types) {
    Sensors sensors;
    const auto read = [&](Fields& fields) {
        SensorDef sensor{.once = reader.once(fields)};
        const auto unknown = [&](const Json& type) { return stand_in_for_type(reader, type, fields.json()); };
        sensor.assumed = reader.loader.assuming(
            [&] { sensor.sense = read_typed(reader, fields, types, unknown).value_or(nullptr); });
        if (!sensor.sense) return;
        if (sensor.once == no_index) sensor.state = sensor.sense->only_state();
        sensor.source = &source_to_show(reader, fields);
        sensors.push_back(std::move(sensor));
    };
    const auto missing = [&](const Json& id, Assumed assumed) {
        // That the file is missing is the one thing to tell, and a flag of its name settles that too.
        StandInUse use = add_stand_in(reader.loader, id, id);
        use.assumed = assumed;
        sensors.push_back({.sense = std::make_shared<StandInSensor>(std::move(use), true), .source = &id});
    };
    reader.nodes(owner, key, {place, read, missing}, many);
    return sensors;
}

}  // namespace

Label read_tested_name(RoleReader& reader, Fields& fields, std::string_view what) {
    const Label name = reader.label(fields, required("Name", what));
    if (fields.has("Name")) reader.loader.scratch<NameUses>().tested.emplace_back(name, fields.at("Name"));
    return name;
}

Sensors read_sensors(RoleReader& reader, Fields& owner, const Key& key, bool many) {
    return read_sensing(reader, owner, key, many, "Sensor", sense_types(reader.loader).sensors);
}

Sensors read_filters(RoleReader& reader, Fields& owner, const Key& key, bool many) {
    return read_sensing(reader, owner, key, many, "Filter", sense_types(reader.loader).filters);
}

}  // namespace tickwell::detail
