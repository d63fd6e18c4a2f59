// What a world's results rest on that Tickwell did not do.
#pragma once

#include <cstdint>
#include <string>
#include <tickwell/store.hpp>
#include <vector>

namespace tickwell {

struct Assumption {
    enum class Kind : std::uint8_t {
        /// A type of step or action went to the host. Those that only show or play something are not listed.
        Host,
        /// An id, Parent or template was reached, and no pack has it.
        Missing,
        /// A stand-in that nobody had set was asked.
        StandIn,
        /// A field that bears on the result was not followed.
        Field,
    };
    /// What would make the result whole.
    enum class Remedy : std::uint8_t { None, Base, Edition2, StandIn };

    Kind kind{};
    Remedy remedy{};
    /// The type, the id, the stand-in or the field's key.
    std::string subject{};
    /// A sentence for a person.
    std::string text{};
    /// The first of the places at which it was reached, in order of loading.
    Location where{};
    /// How often it was reached, at all of them.
    std::uint64_t count = 0;
};

/// Each thing that this world has assumed so far, once, by kind and subject. The list lasts through `reload` and
/// `restore`. It is not state, so a save does not have it.
[[nodiscard]] std::vector<Assumption> assumptions(const Store& store);

}  // namespace tickwell
