#include "commands/script.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <utf8proc.h>

#include <algorithm>

namespace tickwell::workbench {
namespace {

constexpr std::size_t longest_line = 64U << 10U;

/// Text that is pasted from a web page often has no-break spaces.
std::size_t space_at(std::string_view text, std::size_t at) {
    if (text[at] == ' ' || text[at] == '\t') return 1;
    return text.substr(at).starts_with("\u00A0") ? 2 : 0;
}

bool is_utf8(std::string_view text) {
    return text.find('\0') == std::string_view::npos &&
           utf8proc_decompose(reinterpret_cast<const utf8proc_uint8_t*>(text.data()),
                              static_cast<utf8proc_ssize_t>(text.size()), nullptr, 0, UTF8PROC_STABLE) >= 0;
}

Word read_word(const std::shared_ptr<const SourceLine>& line, std::size_t start) {
    const std::string& text = line->text;
    Word word{{}, line, start};
    bool in_quotes = false;
    for (std::size_t at = start; at < text.size() && (in_quotes || space_at(text, at) == 0); ++at, ++word.length) {
        if (text[at] == '"')
            in_quotes = !in_quotes;
        else
            word.text += text[at];
    }
    if (in_quotes) word.refuse("syntax", "this quote is never closed");
    if (text.substr(start, 3) == "\u201C") word.refuse("syntax", "only straight double quotes (\") keep spaces");
    return word;
}

}  // namespace

std::string backquoted(std::string_view text) {
    constexpr std::size_t shown = 100;
    return fmt::format("`{}{}`", text.substr(0, shown), text.size() > shown ? "..." : "");
}

std::string as_word(std::string_view text) {
    const bool is_plain = !text.empty() && text[0] != '#' && text.find_first_of(" \t") == std::string_view::npos &&
                          text.find("\u00A0") == std::string_view::npos;
    return is_plain ? std::string{text} : fmt::format("\"{}\"", text);
}

Diagnostic Word::diagnostic(std::string code, std::string message) const {
    const std::string before = line->text.substr(0, offset);
    const auto characters = std::ranges::count_if(before, [](unsigned char byte) { return (byte & 0xC0U) != 0x80U; });
    return {Severity::Error,
            std::move(code),
            std::move(message),
            {line->file, line->number, static_cast<std::uint32_t>(characters + 1)},
            before,
            line->text.substr(offset, length),
            line->text.substr(offset + length)};
}

void Word::refuse(std::string code, std::string message, std::string fix) const {
    Diagnostic cause = diagnostic(std::move(code), std::move(message));
    cause.fix = std::move(fix);
    throw Refusal{cause};
}

void Word::refuse_unknown(std::string_view what, const std::vector<std::string>& names) const {
    const std::string nearest = nearest_name(text, names);
    std::string advice;
    if (!nearest.empty())
        advice = fmt::format(": did you mean {}?", backquoted(nearest));
    else if (!names.empty() && names.size() <= 40)
        advice = fmt::format("; there are {}", fmt::join(names, ", "));
    refuse("unknown-name", fmt::format("there is no {} {}{}", what, backquoted(text), advice), nearest);
}

Words split_words(SourceLine source) {
    const Location where{source.file, source.number, 1};
    if (!is_utf8(source.text)) throw Refusal{"encoding", "this file is not UTF-8 text: save it as UTF-8", where};
    if (source.text.size() > longest_line) throw Refusal{"limit", "a line may have at most 64 KiB", where};
    const auto line = std::make_shared<const SourceLine>(std::move(source));
    Words words;
    for (std::size_t at = 0; at < line->text.size() && line->text[at] != '#';) {
        if (const std::size_t space = space_at(line->text, at))
            at += space;
        else if (words.empty() && line->text[at] == '/')
            ++at;
        else
            at += words.emplace_back(read_word(line, at)).length;
    }
    return words;
}

Script split_script(const std::string& file, std::string_view text) {
    Script script;
    if (text.starts_with("\uFEFF")) text.remove_prefix(3);
    for (std::uint32_t number = 1; !text.empty(); ++number) {
        const std::string_view line = text.substr(0, text.find_first_of("\r\n"));
        if (Words words = split_words({file, number, std::string{line}}); !words.empty())
            script.push_back(std::move(words));
        text.remove_prefix(line.size());
        text.remove_prefix(text.starts_with("\r\n") ? 2 : std::min<std::size_t>(text.size(), 1));
    }
    return script;
}

std::string typed(const Words& words) {
    const Word &first = words.front(), &last = words.back();
    return first.line->text.substr(first.offset, last.offset + last.length - first.offset);
}

}  // namespace tickwell::workbench
