// Stand-ins: flags that answer for a type of condition, sensor or filter that nobody registered.
#pragma once

#include "pack/loader.hpp"
#include "stats/definitions.hpp"

namespace tickwell::detail {

/// One place at which a stand-in is asked.
///
/// The type's own flag answers for all of its places. To tell two apart, a flag can be narrowed by a field's value, as
/// in `HasSkill[Skill=Mining]`. A narrowed flag has two marks, "said on" and "said off", since until it is set it has
/// no say at all.
struct StandInUse {
    std::string_view name;
    /// The type's flag differs from how it starts, and somebody has set it either way.
    Mark flipped, answered;
    bool starts_on;
    /// The narrowed names that apply here, as written.
    std::vector<std::string> narrowings;
    Assumed assumed;

    /// The name of a flag that would answer here, and at as few other places as one field can.
    [[nodiscard]] std::string flag_name() const { return narrowings.empty() ? std::string{name} : narrowings[0]; }
};

/// `fields` is the object that has `type`, with its values worked out.
StandInUse add_stand_in(Loader& loader, const Json& type, const Json& fields);

/// The same rule as Facts::answer, in the form that is evaluated for many entities at once.
Test to_test(Loader& loader, const StandInUse& use);

inline bool is_narrowed(std::string_view name) {
    return name.ends_with(']') && name.find('=') != std::string_view::npos;
}
/// The name of the mark that says that a narrowed flag is off.
inline std::string said_off(std::string_view narrowed) { return std::string{narrowed} + '!'; }

/// The stand-ins that start on, there being no terrain to hide behind.
bool starts_on(std::string_view stand_in);

}  // namespace tickwell::detail
