// Sensors that look for an entity, and the filters that ask about its hands and stats.

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "npc/pattern.hpp"
#include "npc/sense.hpp"

namespace tickwell::detail {
namespace {

Sensors read_own_filters(RoleReader& reader, Fields& fields) {
    return read_filters(reader, fields, {"Filters", "The entity must pass them all."});
}

struct TargetSensor final : Sense {
    enum class Whom : std::uint8_t { Self, Target };

    TargetSensor(RoleReader& reader, Fields& fields, Whom whom) {
        if (whom == Whom::Target) {
            target = reader.label(fields, {"TargetSlot", "LockedTarget by default."}, locked_target);
            range = reader.number(fields, {"Range", "Unlimited by default."}, unlimited);
        }
        filters = read_own_filters(reader, fields);
    }

    bool matches(Turn& turn, Slot /*subject*/) const override {
        const std::optional<Slot> other = target == no_index ? turn.slot() : turn.target(target);
        if (!other) return false;
        const Facts& facts = turn.npcs().stats.facts;
        const double squared = squared_distance(facts.position(turn.slot()), facts.position(*other));
        if (!within(squared, turn.value(range)) || !turn.passes(filters, *other)) return false;
        turn.found(*other);
        return true;
    }
    [[nodiscard]] std::string words(const Wording& wording, const Json& /*source*/) const override {
        if (target == no_index) return filters.empty() ? "always" : wording.joined(filters, " and ");
        return wording.filtered("it has a target in " + wording.name(target) + wording.within(range), filters);
    }
    [[nodiscard]] std::span<const SensorDef> inner() const override { return filters; }

    /// None for the NPC itself.
    Label target = no_index;
    Number range{unlimited};
    Sensors filters;
};

/// It finds the nearest entity that passes, and of those as near the oldest. If nothing asks who that was, it stops at
/// the first. Each answer to the grid says how much of it can be passed over.
struct NearbySensor final : Sense {
    enum class Whom : std::uint8_t { Players, Mobs };

    NearbySensor(RoleReader& reader, Fields& fields, Whom whom)
        : range(reader.number(fields, required("Range", "how far it looks"), 0)) {
        if (whom == Whom::Mobs) {
            wants_players = fields.boolean({"GetPlayers", "Players count."});
            wants_npcs = fields.boolean({"GetNPCs", "NPCs count. True by default."}, true);
            other_roles_only =
                fields.boolean({"ExcludeOwnType", "NPCs of this role do not count. True by default."}, true);
        }
        locks = fields.boolean({"LockOnTarget", "Puts the nearest into LockedTarget."});
        filters = read_own_filters(reader, fields);
    }

    bool matches(Turn& turn, Slot /*subject*/) const override {
        Population& npcs = turn.npcs();
        const RoleDef* role = turn.npc().role;
        const bool needs_nearest = locks || role->needs_nearest || (role->aims && npcs.has_combat);

        std::optional<std::pair<double, std::uint64_t>> best;
        Identity nearest;
        const auto consider = [&](Identity who, double squared) {
            const std::pair rank{squared, who.serial};
            // Those on one spot come oldest first, so none after this one is better.
            if (best && rank > *best) return Grid::Next::Spot;
            const NpcState* other = other_roles_only ? npcs.states.find(who.slot) : nullptr;
            if (other && other->role == role) return Grid::Next::Role;
            if (who.slot == turn.slot() || !npcs.stats.vitals.alive(who.slot) || !turn.passes(filters, who.slot))
                return Grid::Next::Entity;
            best = rank;
            nearest = who;
            return !needs_nearest || squared == 0 ? Grid::Next::Nowhere : Grid::Next::Spot;
        };

        const Position here = npcs.stats.facts.position(turn.slot());
        const double radius = turn.value(range);
        Surroundings& surroundings = turn.round().surroundings;
        turn.watch().look_around(radius, wants_npcs);
        if (wants_players) surroundings.grid(true).search(here, radius, consider);
        if (wants_npcs && (!best || needs_nearest)) surroundings.grid(false).search(here, radius, consider);
        if (best) turn.remember(locks ? locked_target : no_index, nearest);
        return best.has_value();
    }
    [[nodiscard]] std::string words(const Wording& wording, const Json& /*source*/) const override {
        if (!wants_players && !wants_npcs) return "never, since it looks for nobody";
        std::vector<std::string> wanted;
        if (wants_players) wanted.emplace_back("a player");
        if (wants_npcs) wanted.emplace_back(other_roles_only ? "an NPC of another role" : "an NPC");
        return wording.filtered(fmt::format("there is {}{}", fmt::join(wanted, " or "), wording.within(range)),
                                filters);
    }
    [[nodiscard]] std::span<const SensorDef> inner() const override { return filters; }

    Number range;
    bool wants_players = true, wants_npcs = false, other_roles_only = false, locks = false;
    Sensors filters;
};

struct ItemInHandFilter final : Sense {
    enum class Hand : std::uint8_t { Both, Main, Off };

    ItemInHandFilter(RoleReader& /*reader*/, Fields& fields)
        : hand(fields.choice({"Hand", "Both by default."}, Hand::Both, {"Both", "Main", "OffHand"})) {
        for (const Json* item : fields.texts(required("Items", "ids, in which * stands for anything")))
            patterns.push_back(fold(item->text));
    }

    bool matches(Turn& turn, Slot subject) const override {
        const auto holds = [&](GearSlot place) {
            const std::string item = fold(turn.npcs().effects.gear.equipment.id(subject, place));
            return !item.empty() && std::ranges::any_of(patterns, [&](const std::string& pattern) {
                return matches_pattern(pattern, item, Wildcards::Star);
            });
        };
        return (hand != Hand::Off && holds(GearSlot::Weapon)) || (hand != Hand::Main && holds(GearSlot::Utility));
    }
    [[nodiscard]] std::string words(const Wording& /*wording*/, const Json& source) const override {
        std::vector<std::string_view> items;
        if (const Json* written = source.find("Items"))
            for (const Json* item : written->children) items.push_back(item->text);
        if (items.empty()) items.assign(patterns.begin(), patterns.end());
        constexpr std::array hands{"a hand", "the main hand", "the off hand"};
        return fmt::format("{} holds {}", hands.at(static_cast<std::size_t>(hand)), fmt::join(items, " or "));
    }

    Hand hand;
    std::vector<std::string> patterns;
};

struct StatFilter final : Sense {
    enum class Part : std::uint8_t { Value, Min, Max };

    StatFilter(RoleReader& reader, Fields& fields)
        : stat(reader.stat(fields, required("Stat", "the stat above the line"), "this never passes")),
          relative_to(reader.stat(fields, required("RelativeTo", "the stat below the line"), "this never passes")),
          part(fields.choice({"StatTarget", "Value by default."}, Part::Value, {"Value", "Min", "Max"})),
          relative_part(fields.choice({"RelativeToTarget", "Max by default."}, Part::Max, {"Value", "Min", "Max"})),
          range(reader.range(fields, required("ValueRange", "where the ratio must lie"), {})) {}

    bool matches(Turn& turn, Slot subject) const override {
        if (!stat || !relative_to) return false;
        const StatTable& table = turn.npcs().stats.table;
        const auto read = [&](StatId id, Part which) -> double {
            const Routine::Reading seen{subject, id, table.value(subject, id), table.bounds(subject, id)};
            turn.watch().read(seen);
            if (which == Part::Value) return seen.value;
            return which == Part::Min ? seen.bounds.min : seen.bounds.max;
        };
        const double whole = read(*relative_to, relative_part);
        return whole != 0 && turn.contains(range, read(*stat, part) / whole);
    }
    [[nodiscard]] std::string words(const Wording& wording, const Json& /*source*/) const override {
        if (!stat || !relative_to) return "never, since no pack has its stat";
        const auto reading = [&](StatId id, Part which) {
            constexpr std::array parts{"", "min ", "max "};
            return parts.at(static_cast<std::size_t>(which)) + wording.npcs.stats.catalogue[id].id;
        };
        return fmt::format("{} is {} times {}", reading(*stat, part), wording.numbers(range),
                           reading(*relative_to, relative_part));
    }

    std::optional<StatId> stat, relative_to;
    Part part, relative_part;
    Range range;
};

}  // namespace

void add_entity_senses(SenseTypes& types) {
    types.sensors["Self"] = sense_of<TargetSensor>(TargetSensor::Whom::Self);
    types.sensors["Target"] = sense_of<TargetSensor>(TargetSensor::Whom::Target);
    types.sensors["Player"] = sense_of<NearbySensor>(NearbySensor::Whom::Players);
    types.sensors["Mob"] = sense_of<NearbySensor>(NearbySensor::Whom::Mobs);
    types.filters["ItemInHand"] = sense_of<ItemInHandFilter>();
    types.filters["Stat"] = sense_of<StatFilter>();
}

}  // namespace tickwell::detail
