#include <fast_float/fast_float.h>
#include <fmt/format.h>

#include <cmath>

#include "check/walker.hpp"
#include "npc/game_span.hpp"
#include "pack/shape.hpp"

namespace tickwell::detail {
namespace {

std::optional<double> number_in(std::string_view text) {
    double number = 0;
    const auto [end, error] = fast_float::from_chars(text.data(), text.data() + text.size(), number);
    return error == std::errc{} && end == text.data() + text.size() && std::isfinite(number) ? std::optional{number}
                                                                                             : std::nullopt;
}

bool is_color(std::string_view text) {
    if (text.starts_with("rgb") && text.ends_with(')')) return true;
    const bool is_hex =
        text.starts_with('#') && text.find_first_not_of("0123456789abcdefABCDEF", 1) == std::string_view::npos;
    return is_hex && has_word(std::array<std::size_t, 4>{4, 5, 7, 9}, text.size());
}

/// What is wrong with a number, as in "must be ...". Empty if nothing is.
std::string range_fault(double number, const Spec& spec) {
    if (spec.also == number) return "";
    const std::string or_else = spec.also ? fmt::format(", or {}", *spec.also) : "";
    if (spec.min && number < *spec.min) return fmt::format("at least {}{}", *spec.min, or_else);
    if (spec.max && number > *spec.max) return fmt::format("at most {}{}", *spec.max, or_else);
    if (spec.above && number <= *spec.above) return fmt::format("above {}{}", *spec.above, or_else);
    if (spec.below && number >= *spec.below) return fmt::format("below {}{}", *spec.below, or_else);
    return "";
}

}  // namespace

bool Walker::expect(const Json& value, Json::Type type, const Site& site) {
    if (value.is(type)) return true;
    Json named = value;
    named.key = site.label;
    const bool is_bare_name = site.in_role && type == Json::Type::Object && value.is(Json::Type::Text);
    const std::string advice =
        is_bare_name ? fmt::format(R"(; to use a component, write {{"Reference": {}}})", json_string(value.text)) : "";
    Remark& remark = remarks.refuse(value.span, "wrong-type", wrong_type_message(named, describe(type)) + advice);

    if (!value.is(Json::Type::Text) || value.varies) return false;
    if (type == Json::Type::Boolean && (value.text == "true" || value.text == "false"))
        remark.mend(std::string{value.text});
    if (const auto number = number_in(value.text); number && type == Json::Type::Number)
        remark.mend(fmt::to_string(*number));
    return false;
}

void Walker::check_null(const Json& value, const Spec& spec, const Site& site) {
    const bool is_plain =
        spec.type == Spec::Type::Bool || spec.type == Spec::Type::Int || spec.type == Spec::Type::Number;
    if (is_plain || spec.not_null)
        remarks.refuse(value.span, "wrong-type",
                       fmt::format("{} cannot be null: give it a value, or leave it out", quote(site.label)));
}

void Walker::check_number(const Json& value, const Spec& spec, const Site& site) {
    constexpr std::array endless{"Infinity", "-Infinity", "NaN"};
    if (!site.in_role && spec.type == Spec::Type::Number && has_word(endless, value.text)) return;
    if (!expect(value, Json::Type::Number, site) || value.varies) return;

    const bool is_whole = value.number == std::floor(value.number);
    if (spec.type == Spec::Type::Int && !site.in_role &&
        value.span.text().find_first_of(".eE") != std::string_view::npos) {
        Remark& remark =
            remarks.refuse(value.span, "wrong-type",
                           fmt::format("{} must be a whole number, written without a point", quote(site.label)));
        if (is_whole && std::abs(value.number) < 1e9)
            remark.mend(fmt::to_string(static_cast<std::int64_t>(value.number)));
    }
    if (const std::string fault = range_fault(value.number, spec); !fault.empty())
        remarks.refuse(value.span, "bad-value",
                       fmt::format("{} must be {}, not {}", quote(site.label), fault, value.number));
}

void Walker::check_word(std::string_view word, const Span& where, const Enum& words, std::string_view label) {
    // The game takes `FULL_NAME` for `FullName` too.
    const auto is_this = [&](const std::string& known) {
        return known == word || (words.any_case && squash(known) == squash(word));
    };
    if (const auto known = std::ranges::find_if(words.words, is_this); known != words.words.end()) {
        const auto life = words.lives.find(*known);
        Remark* gone = life == words.lives.end()
                           ? nullptr
                           : remarks.check_life(where, life->second, "the word " + quote(word), true);
        if (gone && life->second.successors.size() == 1) gone->mend(json_string(life->second.successors[0]));
        return;
    }

    const auto respelt =
        std::ranges::find_if(words.words, [&](const std::string& known) { return squash(known) == squash(word); });
    if (respelt != words.words.end()) {
        remarks.refuse(where, "bad-enum", fmt::format("{} must be spelt {}", quote(word), quote(*respelt)))
            .mend(json_string(*respelt));
        return;
    }
    const std::string nearest = nearest_name(word, words.words);
    Remark& remark = remarks.refuse(
        where, "bad-enum", fmt::format("{} takes {}, and not {}", quote(label), word_list(words.words), quote(word)));
    remark.suggest(nearest.empty() ? "" : json_string(nearest)).may_be_newer = nearest.empty() && !word.empty();
}

void Walker::check_id(std::string_view id, const Span& where, const Spec& spec, std::string_view label) {
    if (id.empty() && !spec.may_be_empty) {
        const std::string message = fmt::format("{} is empty: give it an id, or leave it out", quote(label));
        if (spec.is_late)
            remarks.warn(where, "missing-reference", message);
        else
            remarks.refuse(where, "missing-reference", message);
    }
    if (id.empty() || !spec.kind) return;

    constexpr std::string_view drop_list = "Droplist:";
    if (spec.may_be_drop_list && id.starts_with(drop_list))
        links.add_id({&vocabulary.kind("ItemDropList"), id.substr(drop_list.size()), where, label});
    else
        links.add_id({spec.kind, id, where, label, spec.is_late});
}

void Walker::check_text(const Json& value, const Spec& spec, const Site& site) {
    if (!expect(value, Json::Type::Text, site) || value.varies) return;
    const std::string_view text = value.text;
    if (spec.words) return check_word(text, value.span, *spec.words, site.label);
    if (spec.path) return links.add_path(value, spec.path);
    if (spec.type == Spec::Type::Ref) return check_id(text, value.span, spec, site.label);

    const auto refuse = [&](std::string_view wanted) {
        remarks.refuse(value.span, "bad-value", fmt::format("{} must be {}", quote(site.label), wanted));
    };
    if (spec.non_empty && text.empty()) refuse("some text, and is empty");
    if (spec.type == Spec::Type::Color && !is_color(text))
        refuse(fmt::format("a colour such as `#88cc44`, not {}", json_string(text)));
    if (spec.type == Spec::Type::Duration && !parse_game_span(text)) refuse("an ISO 8601 duration such as `PT2H`");
}

void Walker::check_map_key(const Json& entry, const Spec& spec, std::string_view label) {
    if (spec.words) return check_word(entry.key, entry.key_span(), *spec.words, label);
    if (spec.type == Spec::Type::Ref) return check_id(entry.key, entry.key_span(), spec, label);
    const bool is_numeric = spec.type == Spec::Type::Number || spec.type == Spec::Type::Int;
    if (is_numeric && !number_in(entry.key))
        remarks.refuse(entry.key_span(), "wrong-type",
                       fmt::format("the keys of {} are numbers, and {} is none", quote(label), quote(entry.key)));
}

}  // namespace tickwell::detail
