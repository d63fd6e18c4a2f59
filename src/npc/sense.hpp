// The types of sensor and filter. Each is one class, which reads its fields, answers in a turn, and words itself.
#pragma once

#include <limits>

#include "npc/role_reader.hpp"
#include "npc/turn.hpp"
#include "npc/wording.hpp"

namespace tickwell::detail {

/// Why a sensor does not match now, for `why`.
struct Miss {
    std::string text;
    /// Not so if a player can make it match at any time.
    bool is_in_the_way = true;
    bool wants_another_state = false;
    std::string_view missing_file{};
};

/// What one type of sensor asks, with the fields of one sensor. All NPCs of a role share it, so what it remembers goes
/// in the NPC's cells. Fields are read in the order of the members, which numbers the role's random draws.
class Sense {
public:
    virtual ~Sense() = default;

    /// It must tell the turn's Watch when the answer could next differ, or the NPC may sleep through that.
    virtual bool matches(Turn& turn, Slot subject) const = 0;
    /// What it asks for, as a clause. By default it quotes the file.
    [[nodiscard]] virtual std::string words(const Wording& /*wording*/, const Json& source) const {
        return brief(source) + " matches";
    }
    virtual void explain_miss(const Turn& /*turn*/, Miss& /*miss*/) const {}

    /// Its parts, or its filters.
    [[nodiscard]] virtual std::span<const SensorDef> inner() const { return {}; }
    /// Whether it is nothing but all of those together.
    [[nodiscard]] virtual bool needs_all_inner() const { return false; }
    [[nodiscard]] virtual bool has_several_clauses() const { return false; }
    /// The state, if that is all that it asks for.
    [[nodiscard]] virtual std::optional<State> only_state() const { return std::nullopt; }
    /// The stand-in that may answer for it.
    [[nodiscard]] virtual const StandInUse* stand_in(bool /*has_combat*/) const { return nullptr; }
};

using SensePointer = std::shared_ptr<const Sense>;

struct SenseTypes {
    NodeTypes<SensePointer> sensors, filters;
};

/// The reader of a Sense whose constructor reads its fields. It is given `extra` after them.
template <class T, class... Extra>
auto sense_of(Extra... extra) {
    return [extra...](RoleReader& reader, Fields& fields) -> std::optional<SensePointer> {
        return std::make_shared<const T>(reader, fields, extra...);
    };
}

void add_logic_senses(SenseTypes& types);
void add_time_senses(SenseTypes& types);
void add_news_senses(SenseTypes& types);
void add_entity_senses(SenseTypes& types);
void add_group_senses(SenseTypes& types);

inline constexpr double unlimited = std::numeric_limits<double>::max();

/// The `Name` of a flag, timer or alarm, noted as tested, so that `check` can tell if nothing sets it.
Label read_tested_name(RoleReader& reader, Fields& fields, std::string_view what);

}  // namespace tickwell::detail
