// What `expect`, `print`, `wait until` and `watch` can look at.
#pragma once

#include <variant>

#include "commands/session.hpp"

namespace tickwell::app {

/// Text that has an order, such as a date.
struct Ordered {
    std::string text;
};

/// A stat's numbers are float, so that what they are compared with is read as one too.
using Value = std::variant<float, double, bool, std::string, Ordered>;
using Subject = std::function<Value()>;

Subject compile_subject(Session& session, const Word& word);

/// A number in the shortest form that reads back the same.
std::string to_text(const Value& value);
std::string clock_text(Instant time);
std::string date_text(Instant time);

}  // namespace tickwell::app
