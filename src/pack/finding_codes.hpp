#pragma once

#include <algorithm>
#include <array>
#include <string>
#include <string_view>

namespace tickwell::detail {

/// Every code that a finding about a pack can have. A test holds docs/reference/check.md to this table.
inline constexpr auto finding_code_table = std::to_array<std::string_view>({
    "abstract-role",
    "bad-enum",
    "bad-value",
    "broken-asset",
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
    "heals-dead",
    "ignored-value",
    "lost-inheritance",
    "unreachable",
    "unaffordable",
    "unread-var",
    "dead-end",
});

/// One of that table's codes. Any other does not compile.
class Code {
public:
    consteval Code(const char* name) : name_(name) {
        if (std::ranges::find(finding_code_table, name_) == finding_code_table.end()) add_it_to_the_table();
    }

    [[nodiscard]] std::string text() const { return std::string{name_}; }

private:
    /// Not constexpr, so the compiler's error shows this name.
    static void add_it_to_the_table() {}

    std::string_view name_;
};

}  // namespace tickwell::detail
