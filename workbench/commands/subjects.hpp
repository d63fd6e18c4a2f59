// What `expect`, `print`, `wait until` and `watch` can look at.
#pragma once

#include "commands/session.hpp"

namespace tickwell::workbench {

using Reader = std::function<Value()>;

struct Subject {
    Value operator()() const { return read(); }

    Reader read;
    Drift drift;
};

struct SubjectWords;

/// A row of the table that parsing, completion and the console's help all read. A test holds the manual to it.
struct SubjectKind {
    /// `time.clock`, or `WHO.` and a path in which STAT, EFFECT, NAME or TYPE stands for a name.
    std::string_view pattern;
    std::string_view help;
    std::function<Reader(const SubjectWords&)> reader;
    Drift drift = Drift::Never;

    [[nodiscard]] Subject compile(const SubjectWords& words) const { return {reader(words), drift}; }
};

inline constexpr std::string_view who_prefix = "WHO.";

const std::vector<SubjectKind>& subject_kinds();
/// The part in capitals, if a pattern's path has one.
std::optional<std::string_view> name_in(std::string_view path);
Subject compile_subject(Session& session, const Word& word);

/// Warns if no role uses `name`, which is in `word`, since a test of it could only ever come out one way.
void check_role_word(Session& session, const Word& word, std::string_view name);

/// A number in the shortest form that reads back the same.
std::string to_text(const Value& value);
/// The double that prints as the float does: 0.1, and not 0.10000000149.
double as_printed(float value);
std::string clock_text(Instant time);
std::string date_text(Instant time);

}  // namespace tickwell::workbench
