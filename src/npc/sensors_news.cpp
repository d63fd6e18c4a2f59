// Sensors of what has happened to an NPC. That wakes it, so they need no Watch.

#include <fmt/format.h>

#include "npc/sense.hpp"

namespace tickwell::detail {
namespace {

Label read_target_name(RoleReader& reader, Fields& fields) {
    return reader.label(fields, {"TargetSlot", "The slot that gets the entity behind it."});
}

struct DamageSensor final : Sense {
    DamageSensor(RoleReader& reader, Fields& fields)
        : combat(fields.boolean({"Combat", "Damage by an attacker counts. True by default."}, true)),
          other(fields.boolean({"Other", "Damage with no attacker counts."})),
          target(read_target_name(reader, fields)) {}

    bool matches(Turn& turn, Slot /*subject*/) const override {
        const Turn::Hurt& hurt = turn.hurt();
        if (!combat || !hurt.by_attacker) return other && hurt.otherwise;
        turn.remember(target, hurt.attacker);
        return true;
    }
    [[nodiscard]] std::string words(const Wording& /*wording*/, const Json& /*source*/) const override {
        if (combat) return other ? "it is hurt" : "it is hit by an attacker";
        return other ? "it is hurt with no attacker" : "never, since no kind of damage counts";
    }

    bool combat, other;
    Label target;
};

/// Of a beacon, or of a stimulus. The NPC has room for one letter of each name that its role listens for.
struct LetterSensor final : Sense {
    LetterSensor(RoleReader& reader, Fields& fields)
        : is_beacon(true),
          name(reader.role.beacons.emplace_back(reader.label(fields, required("Message", "the message's name")))),
          range(reader.number(fields, {"Range", "To the entity that the message is about. 64 by default."}, 64)),
          target(read_target_name(reader, fields)),
          consume(fields.boolean({"ConsumeMessage", "True by default."}, true)) {}

    LetterSensor(RoleReader& reader, Fields& fields, Stimulus::Kind kind)
        : is_beacon(false),
          name(reader.catalogue.labels.intern(
              stimulus_label(kind, fields.text({"EventType", "Damage by default."}, "Damage")))),
          range(reader.number(fields, {"Range", "To where it happened. 64 by default."}, 64)),
          target(read_target_name(reader, fields)),
          consume(true) {
        reader.role.stimuli.push_back(name);
        double& widest = reader.catalogue.stimulus_range;
        widest = std::max(widest, range.random ? unlimited : range.constant);
    }

    bool matches(Turn& turn, Slot /*subject*/) const override {
        Population& npcs = turn.npcs();
        Letter& letter =
            *(is_beacon ? npcs.beacons.at(turn.slot()).find(name) : npcs.stimuli.at(turn.slot()).find(name));
        if (letter.about == Identity{} || turn.has_come(letter.expires + Duration{1})) return false;

        const Facts& facts = npcs.stats.facts;
        const Position where =
            is_beacon && turn.follow(letter.about) ? facts.position(letter.about.slot) : letter.position;
        if (!within(squared_distance(facts.position(turn.slot()), where), turn.value(range))) return false;

        turn.remember(target, letter.about);
        if (consume && !turn.is_peeking()) letter = {};
        turn.changed(consume);
        return true;
    }
    [[nodiscard]] std::string words(const Wording& wording, const Json& /*source*/) const override {
        return fmt::format("it gets the {} {}{}", is_beacon ? "beacon" : "event", wording.name(name),
                           wording.within(range));
    }

    bool is_beacon;
    Label name;
    Number range;
    Label target;
    bool consume;
};

struct InteractionSensor final : Sense {
    InteractionSensor(RoleReader& /*reader*/, Fields& /*fields*/) {}

    bool matches(Turn& turn, Slot /*subject*/) const override { return turn.take_interaction(); }
    [[nodiscard]] std::string words(const Wording& /*wording*/, const Json& /*source*/) const override {
        return "a player interacts";
    }
    void explain_miss(const Turn& /*turn*/, Miss& miss) const override { miss.is_in_the_way = false; }
};

}  // namespace

void add_news_senses(SenseTypes& types) {
    types.sensors["Damage"] = sense_of<DamageSensor>();
    types.sensors["Beacon"] = sense_of<LetterSensor>();
    types.sensors["BlockChange"] = sense_of<LetterSensor>(Stimulus::Kind::Block);
    types.sensors["EntityEvent"] = sense_of<LetterSensor>(Stimulus::Kind::Entity);
    types.sensors["HasInteracted"] = sense_of<InteractionSensor>();
}

}  // namespace tickwell::detail
