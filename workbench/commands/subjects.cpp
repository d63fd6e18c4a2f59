#include "commands/subjects.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/text.hpp"
#include "commands/command.hpp"
#include "commands/subject_words.hpp"

namespace tickwell::workbench {
namespace {

constexpr std::string_view stat_pattern = "WHO.STAT";

/// A stretch of a word's text, with its own place unless quotes hide where that is.
Word part_of(const Word& word, std::size_t start, std::size_t size = std::string::npos) {
    Word part = word;
    part.text = word.text.substr(start, size);
    if (word.length == word.text.size()) {
        part.offset += start;
        part.length = part.text.size();
    }
    return part;
}

/// What follows `prefix` in `word`, if it starts so.
std::optional<Word> after(const Word& word, std::string_view prefix) {
    if (!same_id(std::string_view{word.text}.substr(0, prefix.size()), prefix)) return std::nullopt;
    return part_of(word, prefix.size());
}

/// The rest of each pattern that starts with `prefix` and has no name in it after that.
std::vector<std::string> plain_endings(std::string_view prefix) {
    std::vector<std::string> endings;
    for (const SubjectKind& kind : subject_kinds())
        if (kind.pattern.starts_with(prefix) && !name_in(kind.pattern.substr(prefix.size())))
            endings.emplace_back(kind.pattern.substr(prefix.size()));
    return endings;
}

const SubjectKind* find_kind(const std::string& pattern) {
    const auto found =
        std::ranges::find_if(subject_kinds(), [&](const SubjectKind& kind) { return same_id(kind.pattern, pattern); });
    return found == subject_kinds().end() ? nullptr : &*found;
}

/// `alive`, `has.EFFECT` and the like: those that start with a word of their own.
std::optional<Subject> keyword_subject(Session& session, const Word& who, const Word& path) {
    for (const SubjectKind& kind : subject_kinds()) {
        if (!kind.pattern.starts_with(who_prefix) || kind.pattern.starts_with(stat_pattern)) continue;
        const std::string_view rest = kind.pattern.substr(who_prefix.size());
        const std::optional<std::string_view> name = name_in(rest);
        if (!name && path.is(rest)) return kind.compile({session, who, path});
        if (const auto typed_name = name ? after(path, rest.substr(0, rest.find(*name))) : std::nullopt)
            return kind.compile({session, who, *typed_name});
    }
    return std::nullopt;
}

Subject stat_subject(Session& session, const Word& who, const Word& path) {
    // An id may have dots of its own.
    const std::size_t dot = session.world().assets().find_stat(path.text) ? std::string::npos : path.text.rfind('.');
    const Word stat = part_of(path, 0, dot);
    const std::string ending = dot == std::string::npos ? "" : path.text.substr(dot);
    if (const SubjectKind* kind = find_kind(std::string{stat_pattern} + ending))
        return kind->compile({session, who, stat});
    stat.take(session.world().assets().find_stat(stat.text));
    part_of(path, dot + 1).refuse_unknown("part of a stat called", plain_endings(std::string{stat_pattern} + '.'));
}

Subject entity_subject(Session& session, const Word& who, const Word& path) {
    // A pack's stat called `State` is reached by its capital letter.
    const auto stat = session.world().assets().find(AssetKind::Stat, path.text);
    // Those of combat give way to a stat in any letter case, since release 1 did not have them.
    constexpr std::array later_keywords{"presses", "hits", "dealt", "busy", "died_at", "killer"};
    const bool is_later = std::ranges::any_of(later_keywords, [&](const char* keyword) { return path.is(keyword); });
    if (stat && (*stat == path.text || is_later)) return stat_subject(session, who, path);
    // Likewise `hero.Stacks.max` is still a stat's bound.
    const std::size_t dot = path.text.find('.');
    if (after(path, "stacks.") && session.world().assets().find_stat(path.text.substr(0, dot)) &&
        find_kind(std::string{stat_pattern} + path.text.substr(dot)))
        return stat_subject(session, who, path);
    if (auto subject = keyword_subject(session, who, path)) return *subject;
    const std::vector<std::string> keywords = plain_endings(who_prefix);
    if (!stat && stat.error().fix.empty() && !nearest_name(path.text, keywords).empty())
        path.refuse_unknown("subject", keywords);
    return stat_subject(session, who, path);
}

}  // namespace

std::optional<std::string_view> name_in(std::string_view path) {
    for (const std::string_view part : split(path, '.'))
        if (part != lower_case(part)) return part;
    return std::nullopt;
}

Subject compile_subject(Session& session, const Word& word) {
    if (const SubjectKind* kind = find_kind(word.text); kind && !kind->pattern.starts_with(who_prefix))
        return kind->compile({session});
    if (const auto name = after(word, "time.")) name->refuse_unknown("part of the time called", plain_endings("time."));
    const std::size_t dot = word.text.find('.');
    if (dot == std::string::npos)
        word.refuse("usage", backquoted(word.text) +
                                 " is not a subject: write one such as hero.Health, time.clock, tick or elapsed");
    return entity_subject(session, part_of(word, 0, dot), part_of(word, dot + 1));
}

void check_role_word(Session& session, const Word& word, std::string_view name) {
    const Assets assets = session.world().assets();
    if (std::ranges::any_of(assets.role_words(), [&](const std::string& known) { return same_id(known, name); }))
        return;
    const std::string nearest = nearest_name(name, assets.role_words());
    session.warn(word, "unknown-name",
                 "no role uses the name " + backquoted(name) +
                     (nearest.empty() ? "" : ": did you mean " + backquoted(nearest) + "?"));
}

std::string to_text(const Value& value) {
    return std::visit(
        []<class T>(const T& held) {
            if constexpr (requires { held.text; })
                return held.text;
            else
                return fmt::to_string(held);
        },
        value);
}

double as_printed(float value) { return parse_number<double>(fmt::to_string(value)).value_or(value); }

std::string clock_text(Instant time) { return to_string(time).substr(11, 8); }
std::string date_text(Instant time) { return to_string(time).substr(0, 10); }

}  // namespace tickwell::workbench
