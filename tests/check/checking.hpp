#pragma once

#include <fmt/format.h>

#include "support/packs.hpp"

namespace tickwell::test {

/// A pack in memory. Single quotes stand for double ones, and its manifest names it Grove, for version 0.5.
inline Pack pack_of(const Files& files, const std::string& name = "mod") {
    std::map<std::string, std::string> texts{{"manifest.json", R"({"Name":"Grove","ServerVersion":"0.5.1"})"}};
    for (auto [path, text] : files) {
        std::ranges::replace(text, '\'', '"');
        texts[pack_path(path)] = text;
    }
    return Pack::from_memory(name, texts);
}

/// Errors and warnings, each as "severity code at TEXT: message".
inline std::vector<std::string> verdicts(const std::vector<Pack>& packs, const CheckSettings& settings = {}) {
    std::vector<std::string> lines;
    for (const Diagnostic& found : check_report(packs, settings).value().findings)
        if (found.severity != Severity::Note)
            lines.push_back(fmt::format("{} {} at {}: {}", found.severity == Severity::Error ? "error" : "warning",
                                        found.code, found.offending, found.message));
    return lines;
}

/// Files with one `<wrong|right>` among them. They must have exactly one finding with the first, and none with the
/// second.
struct Twin {
    /// How the finding starts.
    std::string start;
    Files files;
    std::string says{};
};

inline void expect_twins(const std::vector<Twin>& twins) {
    for (const auto& [start, files, says] : twins) {
        Files wrong, right;
        for (const auto& [path, text] : files) {
            const std::size_t open = text.find('<'), bar = text.find('|', open), close = text.find('>', bar);
            const auto with = [&, &text = text](std::size_t from, std::size_t to) {
                return open == std::string::npos
                           ? text
                           : text.substr(0, open) + text.substr(from + 1, to - from - 1) + text.substr(close + 1);
            };
            wrong[path] = with(open, bar);
            right[path] = with(bar, close);
        }
        std::string wanted = start;
        std::ranges::replace(wanted, '\'', '"');
        EXPECT_THAT(verdicts({pack_of(wrong)}),
                    ElementsAre(testing::AllOf(testing::StartsWith(wanted), HasSubstr(says))))
            << start;
        EXPECT_THAT(verdicts({pack_of(right)}), IsEmpty()) << start;
    }
}

/// A role that the game would load, with those instructions and further keys.
inline std::string sound_role(const std::string& instructions, const std::string& rest = "",
                              const std::string& type = "Generic") {
    return fmt::format(
        "{{'Type':'{}','MaxHealth':9,'Appearance':'Cow','NameTranslationKey':'k','MotionControllerList':[{{'Type':'"
        "Walk'}}],'Instructions':[{}]{}}}",
        type, instructions, rest);
}

}  // namespace tickwell::test
