#pragma once

#include <functional>
#include <map>

#include "pack/fields.hpp"
#include "stats/definitions.hpp"

namespace tickwell::detail {

/// Every type of condition, by name: the built-in ones, a later module's and the host's.
struct ConditionTypes : std::map<std::string, std::function<Test(Fields&)>, std::less<>> {};

/// Registers the built-in types, and the host's.
void add_condition_types(Loader& loader);

/// A list of conditions, as one test of kind All.
Test read_conditions(Fields& owner, const Key& key);

/// The stat that `name` at `where` refers to. If there is none that is reported, with the `effect` that it has.
std::optional<StatId> refer_to_stat(Loader& loader, std::string_view name, const Span& where, std::string_view effect);

inline Test marked(Mark mark, bool inverse = false) {
    return {.kind = Test::Kind::Marked, .inverse = inverse, .mark = mark};
}
inline Test never() { return {.kind = Test::Kind::Any}; }

}  // namespace tickwell::detail
