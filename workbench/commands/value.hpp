#pragma once

#include <string>
#include <variant>

namespace tickwell::workbench {

/// A date or a time of day, with every part at its full width, so that the text's order is the right one.
struct Ordered {
    std::string text;
};

/// `Main.Sub`, which also equals `Main`.
struct StateName {
    std::string text;
};

/// What a subject gives. A stat's numbers are float, so that what they are compared with is read as one too.
using Value = std::variant<float, double, bool, std::string, Ordered, StateName>;

}  // namespace tickwell::workbench
