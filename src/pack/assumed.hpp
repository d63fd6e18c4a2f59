// The places in the packs at which Tickwell would have to assume something, should a world get there.
#pragma once

#include <tickwell/assumptions.hpp>

#include "pack/json.hpp"

namespace tickwell::detail {

struct AssumptionSite {
    Assumption::Kind kind;
    Assumption::Remedy remedy;
    std::string_view subject;
    Span where;
    /// What the subject is, such as "Parent", and what Tickwell does for want of it.
    std::string_view noun{}, consequence{};
    /// The only edition in which it counts, or 0 for both.
    int edition = 0;
};

/// All that is assumed whenever one thing is reached: a step, an action, an item.
enum class Assumed : std::uint32_t { Nothing };  // NOLINT(performance-enum-size): it is an index

/// The sites of each Assumed.
using AssumptionTable = std::vector<std::vector<AssumptionSite>>;

/// A field that no edition follows.
inline AssumptionSite unfollowed(const Json& member, std::string_view consequence, int edition = 0) {
    return {Assumption::Kind::Field, Assumption::Remedy::None, member.key, member.key_span(), "", consequence, edition};
}

/// A field that only edition 2 follows.
inline AssumptionSite needs_edition_2(const Json& member, std::string_view consequence) {
    return {Assumption::Kind::Field, Assumption::Remedy::Edition2, member.key, member.key_span(), "", consequence, 1};
}

}  // namespace tickwell::detail
