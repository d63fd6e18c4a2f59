// What `expect`, `print`, `wait until` and `watch` can look at.
#pragma once

#include <variant>

#include "commands/session.hpp"

namespace tickwell::workbench {

/// Text that has an order, such as a date.
struct Ordered {
    std::string text;
};

/// `Main.Sub`, which also equals `Main`.
struct StateName {
    std::string text;
};

/// A stat's numbers are float, so that what they are compared with is read as one too.
using Value = std::variant<float, double, bool, std::string, Ordered, StateName>;
using Subject = std::function<Value()>;

Subject compile_subject(Session& session, const Word& word);

/// Warns if no role uses `name`, which is in `word`, since a test of it could only ever come out one way.
void check_role_word(Session& session, const Word& word, std::string_view name);

/// A number in the shortest form that reads back the same.
std::string to_text(const Value& value);
std::string clock_text(Instant time);
std::string date_text(Instant time);

}  // namespace tickwell::workbench
