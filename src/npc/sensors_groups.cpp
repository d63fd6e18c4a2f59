// Filters of groups and attitudes.

#include "npc/read_combat.hpp"
#include "npc/sense.hpp"

namespace tickwell::detail {
namespace {

/// A filter that is a stand-in in edition 1, and wherever a group that would decide is missing.
struct GroupSense : Sense {
    /// `read_fields` returns whether edition 2 has all that it needs to answer.
    void read(RoleReader& reader, Fields& written, const std::function<bool(Fields&)>& read_fields) {
        const Json& resolved = written.describing() ? written.json() : reader.scope().peek_all(written.json());
        read_for_edition_2(written, resolved, [&](Fields& fields) { is_whole = read_fields(fields); });
        if (written.describing()) return;

        const Json& type = *resolved.find("Type");
        use = add_stand_in(reader.loader, type, resolved);
        if (is_whole)
            reader.loader.assume({Assumption::Kind::Field, Assumption::Remedy::Edition2, type.text, type.span, "",
                                  "a stand-in answered", 1});
    }
    [[nodiscard]] const StandInUse* stand_in(bool has_combat) const override {
        return is_whole && has_combat ? nullptr : &use;
    }

    StandInUse use{};
    bool is_whole = true;
};

struct MembershipFilter final : GroupSense {
    MembershipFilter(RoleReader& reader, Fields& written) {
        read(reader, written, [&](Fields& fields) {
            included = read_group_list(fields, {"IncludeGroups", "It must be in one."}, "a stand-in answers");
            excluded = read_group_list(fields, {"ExcludeGroups", "It must be in none."}, "a stand-in answers");
            return !included.has_unknown && !excluded.has_unknown;
        });
    }

    // The groups that are known decide where they can. The stand-in is asked only if a missing one might.
    bool matches(Turn& turn, Slot subject) const override {
        if (!turn.npcs().has_combat) return turn.ask_stand_in(use);
        const Member member = turn.npcs().member(subject, turn.npc());
        if (excluded.contains(member)) return false;
        const bool needs_one = !included.known.empty() || included.has_unknown;
        if (needs_one && !included.contains(member)) return included.has_unknown && turn.ask_stand_in(use);
        return !excluded.has_unknown || turn.ask_stand_in(use);
    }

    GroupList included{}, excluded{};
};

struct AttitudeFilter final : GroupSense {
    AttitudeFilter(RoleReader& reader, Fields& written) {
        read(reader, written, [&](Fields& fields) {
            for (const Json* name : fields.texts({"Attitudes", "Ignore, Hostile, Neutral, Friendly or Revered."}))
                want(reader.loader, *name);
            return !reader.role.combat.lacks_attitudes;
        });
    }
    void want(Loader& loader, const Json& name) {
        const auto known =
            std::ranges::find_if(attitude_names, [&](std::string_view each) { return same_id(each, name.text); });
        if (known == attitude_names.end())
            loader.error(name.span, "bad-enum",
                         quote(name.text) + " is not Ignore, Hostile, Neutral, Friendly or Revered");
        else
            wanted.at(static_cast<std::size_t>(known - attitude_names.begin())) = true;
    }

    bool matches(Turn& turn, Slot subject) const override {
        if (!turn.npcs().has_combat) return turn.ask_stand_in(use);
        turn.assume(turn.npc().role->combat.when_asked_its_attitude);
        Fighting& fighting = turn.round().fighting;
        // Asking makes the NPC wake when an override ends.
        if (const FightState* fight = fighting.states.find(turn.slot()))
            for (const FightState::Override& override : fight->overrides) std::ignore = turn.has_come(override.until);
        const std::optional<Attitude> attitude = fighting.attitude(turn.npc(), subject);
        return attitude ? wanted.at(static_cast<std::size_t>(*attitude)) : turn.ask_stand_in(use);
    }

    /// By Attitude.
    std::array<bool, attitude_names.size()> wanted{};
};

}  // namespace

void add_group_senses(SenseTypes& types) {
    types.filters["NPCGroup"] = sense_of<MembershipFilter>();
    types.filters["Attitude"] = sense_of<AttitudeFilter>();
}

}  // namespace tickwell::detail
