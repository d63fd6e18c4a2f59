// One scenario on two versions of a pack.
#pragma once

#include "base/json_writer.hpp"
#include "report/recording.hpp"

namespace tickwell::workbench {

/// Either is null if that run has no such thing.
template <class T>
struct Pair {
    const T *own = nullptr, *other = nullptr;

    [[nodiscard]] const T& either() const { return own ? *own : *other; }
};

/// The tracks that either run shows, and those that both have and that differ. `other` may be null.
std::vector<Pair<Track>> pair_tracks(const Recording& own, const Recording* other);

struct Difference {
    std::string subject, measure, own, other;
    /// Only for the place at which a series or a list of happenings first differs.
    std::optional<Parting> when{};
};

struct RunComparison {
    /// Why the other version could not be run. Nothing is compared then, nor if this version could not.
    std::optional<Diagnostic> other_error{};
    /// The assets that did not load in the other version alone.
    std::vector<Diagnostic> other_left_out{};
    /// Whether the two ran to their ends, and so could be compared.
    bool was_made = false;
    /// The first moment at which the runs part, if any of the differences has one.
    std::optional<Parting> parted{};
    /// Those with a moment come first, in order of it.
    std::vector<Difference> differences{};
    /// Why there may be more differences than these. Empty if there is no such reason.
    std::string doubt{};
};

/// Both recordings must be detailed.
RunComparison compare_runs(const Recording& own, const Recording& other);
/// "after 2.5 s", "between 1 h and 1 h 2 s".
std::string parting_text(const Parting& parting);
/// A sentence on when the runs part, or on their being the same.
std::string comparison_verdict(const RunComparison& found);
void write_comparison(JsonWriter& json, const RunComparison& found);

}  // namespace tickwell::workbench
