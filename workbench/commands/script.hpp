// Scenario text, cut into lines and words.
#pragma once

#include <memory>
#include <string>
#include <tickwell/result.hpp>
#include <vector>

#include "base/refusal.hpp"

namespace tickwell::workbench {

struct SourceLine {
    std::string file;
    std::uint32_t number;
    std::string text;
};

/// A word without its quotes. It knows its place, so that whoever finds fault with it can point there.
struct Word {
    std::string text;
    std::shared_ptr<const SourceLine> line;
    std::size_t offset = 0, length = 0;

    [[nodiscard]] bool is(std::string_view keyword) const { return same_id(text, keyword); }
    [[nodiscard]] Diagnostic diagnostic(std::string code, std::string message) const;
    [[noreturn]] void refuse(std::string code, std::string message, std::string fix = {}) const;
    /// "`what` is unknown", with the nearest of `names` or else all of them.
    [[noreturn]] void refuse_unknown(std::string_view what, const std::vector<std::string>& names) const;

    /// The result's value, or a refusal that points at this word.
    template <class T>
    T take(Result<T> result) const {
        if (!result) refuse(result.error().code, result.error().message, result.error().fix);
        return std::move(result).value();
    }
};

/// One command. Never empty in a Script.
using Words = std::vector<Word>;
using Script = std::vector<Words>;

Words split_words(SourceLine source);
Script split_script(const std::string& file, std::string_view text);

/// The words as they were typed.
std::string typed(const Words& words);
std::string backquoted(std::string_view text);
/// `text` as one word of a command.
std::string as_word(std::string_view text);

}  // namespace tickwell::workbench
