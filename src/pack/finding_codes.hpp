#pragma once

#include <algorithm>
#include <array>
#include <string>
#include <string_view>

namespace tickwell::detail {

/// Every code that a finding about a pack can have, but those that only the rules in check/intent.cpp use. A test holds
/// docs/reference/check.md to both.
inline constexpr auto finding_code_table = std::to_array<std::string_view>({
    "abstract-role",
    "bad-enum",
    "bad-value",
    "broken-asset",
    "broken-manifest",
    "contradiction",
    "cycle",
    "duplicate-id",
    "duplicate-key",
    "encoding",
    "expression",
    "external-references",
    "game-spelling",
    "idle-rule",
    "limit",
    "misplaced-key",
    "missing-key",
    "missing-reference",
    "overlooked-file",
    "pack-conflict",
    "stand-in",
    "suspect-multiplier",
    "suspect-percentage",
    "suspect-value",
    "syntax",
    "unknown-key",
    "unknown-name",
    "unknown-parameter",
    "unknown-state",
    "unknown-type",
    "wrong-table",
    "wrong-type",
    "bad-path",
    "missing-file",
    "game-version",
    "role-state",
    "role-sensor",
    "role-place",
    "role-parameter",
    "role-reference",
    "role-setup",
    "ignored-value",
    "unreachable",
    "dead-end",
});

/// One of that table's codes. Any other does not compile.
class Code {
public:
    consteval Code(const char* name) : name_(name) {
        if (std::ranges::find(finding_code_table, name_) == finding_code_table.end()) add_it_to_the_table();
    }

    /// For a table of rules, which lists its codes itself.
    static constexpr Code of_rule(std::string_view name) { return {name, Unchecked{}}; }

    [[nodiscard]] std::string text() const { return std::string{name_}; }

private:
    struct Unchecked {};
    constexpr Code(std::string_view name, Unchecked /*tag*/) : name_(name) {}
    /// Not constexpr, so the compiler's error shows this name.
    static void add_it_to_the_table() {}

    std::string_view name_;
};

}  // namespace tickwell::detail
