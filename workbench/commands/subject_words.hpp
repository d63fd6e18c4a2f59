#pragma once

#include "commands/subjects.hpp"

namespace tickwell::workbench {

/// A subject's word, cut up as its row's pattern says.
struct SubjectWords {
    Session& session;
    /// What stands for WHO, and for the name in capitals after it, or else the keyword there.
    Word who{}, name{};

    /// A subject that gives `read(World&, Entity)` for WHO, and is refused once WHO is gone.
    template <class Read>
    [[nodiscard]] Reader of_entity(const Read& read) const {
        return [&session = session, who = who, read] {
            return read(session.world(), session.cast().one(session.world(), who));
        };
    }
    /// One of WHO's tallies, which outlast it.
    [[nodiscard]] Reader tally(std::string what) const {
        return [&session = session, who = who, what = std::move(what)] {
            return static_cast<double>(session.cast().tally(session.cast().uuid(who), what));
        };
    }
};

}  // namespace tickwell::workbench
