#include "pack/json.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <bit>

#include "core/numbers.hpp"
#include "core/text.hpp"

namespace tickwell::detail {
namespace {

template <class T>
std::span<const T> copy_into(std::pmr::memory_resource& memory, std::span<const T> items) {
    if (items.empty()) return {};
    T* copy = std::pmr::polymorphic_allocator<T>{&memory}.allocate(items.size());
    std::uninitialized_copy(items.begin(), items.end(), copy);
    return {copy, items.size()};
}

std::string brief_value(const Json& value) {
    if (value.is(Json::Type::Text)) return std::string{value.text};
    if (value.is(Json::Type::Number)) return fmt::to_string(value.number);
    if (value.is(Json::Type::Boolean)) return fmt::to_string(value.boolean);
    if (const Json* expression = value.find("Compute")) return brief_value(*expression);
    if (!value.is(Json::Type::List)) return brief(value);
    std::vector<std::string> items;
    for (const Json* item : value.children) items.push_back(brief_value(*item));
    return fmt::format("[{}]", fmt::join(items, ", "));
}

}  // namespace

std::string brief(const Json& node) {
    if (node.is(Json::Type::Text)) return std::string{node.text};
    std::string name;
    std::vector<std::string> details;
    for (const Json* member : node.children) {
        if (member->key == "Id" || member->key == "Type")
            name += member->text;
        else if (member->key != "Inverse")
            details.push_back(fmt::format("{} {}", member->key, brief_value(*member)));
        else if (member->boolean)
            name.insert(0, "not ");
    }
    std::string text = fmt::to_string(fmt::join(details, ", "));
    if (text.size() > 160) text = text.substr(0, text.rfind(' ', 160)) + " ...";
    return details.empty() ? name : fmt::format("{} {{{}}}", name, text);
}

std::uint64_t hash_of(const Json& value) {
    std::uint64_t hash = random_word(static_cast<std::uint64_t>(value.type) + (value.boolean ? 16 : 0),
                                     std::bit_cast<std::uint64_t>(value.number));
    for (const std::string_view text : {value.key, value.text}) hash = hash_bytes(text, hash);
    for (const Json* child : value.children) hash = random_word(hash, hash_of(*child));
    return hash;
}

std::string_view Span::text() const { return source ? std::string_view{source->text}.substr(offset, length) : ""; }

Location Span::location() const {
    if (!source) return {};
    const auto line = std::ranges::upper_bound(source->line_starts, offset);
    if (line == source->line_starts.begin()) return {source->name};
    const std::string_view before = std::string_view{source->text}.substr(line[-1], offset - line[-1]);
    const auto characters = std::ranges::count_if(before, [](char byte) { return !is_continuation_byte(byte); });
    return {source->name, static_cast<std::uint32_t>(line - source->line_starts.begin()),
            static_cast<std::uint32_t>(characters + 1)};
}

Diagnostic Span::diagnostic(Severity severity, std::string code, std::string message) const {
    Diagnostic result{severity, std::move(code), std::move(message), location()};
    if (result.where.line == 0) return result;
    constexpr std::size_t context = 80;
    const std::string_view all = source->text;
    const auto whole_character = [&](std::size_t at) {
        while (at < all.size() && is_continuation_byte(all[at])) ++at;
        return at;
    };
    const std::size_t line_start = source->line_starts[result.where.line - 1];
    const std::size_t line_end = std::min(all.find_first_of("\r\n", offset), all.size());
    const std::size_t start = offset - line_start > context ? whole_character(offset - context) : line_start;
    const std::size_t middle = std::min(line_end, whole_character(offset + std::min<std::size_t>(length, context)));
    const std::size_t end = std::min(line_end, whole_character(middle + context));
    result.before = all.substr(start, offset - start);
    result.offending = all.substr(offset, middle - offset);
    result.after = all.substr(middle, end - middle);
    return result;
}

const Json* Json::find(std::string_view name) const {
    if (type != Type::Object) return nullptr;
    for (const Json* member : children)
        if (member->key == name) return member->is(Type::Null) ? nullptr : member;
    return nullptr;
}

std::string_view describe(Json::Type type) {
    constexpr std::array names{"null",   "true or false", "a number",           "text in quotes",
                               "a list", "an object",     "a failed expression"};
    return names.at(static_cast<std::size_t>(type));
}

std::string wrong_type_message(const Json& value, std::string_view wanted) {
    if (value.is(Json::Type::Invalid)) return std::string{value.text};
    std::string found{describe(value.type)};
    if (value.is(Json::Type::Text)) found = "the text " + quote(value.text);
    if (value.is(Json::Type::Number)) found = fmt::format("the number {}", value.number);
    if (value.is(Json::Type::Boolean)) found = value.boolean ? "true" : "false";
    return fmt::format("{} must be {}, not {}", value.key.empty() ? "this" : quote(value.key), wanted, found);
}

const Json* Arena::keep(const Json& value) { return copy_into(memory_, std::span{&value, 1}).data(); }

std::string_view Arena::keep(std::string_view text) {
    return {copy_into(memory_, std::span<const char>{text}).data(), text.size()};
}

std::span<const Json* const> Arena::keep(std::span<const Json* const> values) { return copy_into(memory_, values); }

}  // namespace tickwell::detail
