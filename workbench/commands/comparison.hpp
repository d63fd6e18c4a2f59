#pragma once

#include "commands/arguments.hpp"
#include "commands/subjects.hpp"

namespace tickwell::workbench {

/// `SUBJECT OP VALUE`.
class Comparison {
public:
    Comparison(Session& session, Arguments& arguments);

    /// Numbers this close count as equal.
    void set_tolerance(const Word& word);

    [[nodiscard]] bool holds() const;
    [[nodiscard]] Drift drift() const { return subject_.drift; }
    /// What was expected, and what is so.
    [[nodiscard]] Diagnostic failure(std::string_view condition = {}) const;

private:
    enum class Operator : std::uint8_t { Equal, Unequal, Less, AtMost, Greater, AtLeast };

    /// How the subject's value stands to the wanted one.
    [[nodiscard]] std::partial_ordering order() const;

    Word subject_word_;
    Subject subject_;
    Operator operator_;
    Word wanted_;
    std::optional<double> tolerance_;
};

}  // namespace tickwell::workbench
